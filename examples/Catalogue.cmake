# Builds these scripts into the program; see interp/cli/scripts/catalogue.h.
bachet_embed(bachet_cli catalogue_files "${CMAKE_CURRENT_LIST_DIR}")
