#include "stage/sheet/html.h"

#include "base/array.h"
#include "base/unicode.h"

#include <string.h>

/* No page size is given, so the printer's own is used: what fits here fits both A4 and Letter. Nothing
 * depends on a background colour, since browsers leave those out when they print. */
static const char *const STYLE[] = {
    "@page{margin:14mm 16mm}",
    "*{box-sizing:border-box}",
    "html{font:10.5pt/1.35 system-ui,'Segoe UI',Helvetica,Arial,sans-serif;color:#1c2430}",
    "body{margin:0;overflow-wrap:anywhere}",
    ".page+.page{break-before:page}",
    "@media screen{html{background:#e6e9ee}.page{background:#fff;max-width:210mm;margin:8mm auto;",
    "padding:14mm 16mm;box-shadow:0 1px 6px #0003}}",
    "header{border-bottom:1.5pt solid #1f5fa8;padding-bottom:2mm;margin-bottom:3mm}",
    ".kicker{display:flex;justify-content:space-between;gap:8mm;margin:0 0 1mm;font-size:8.5pt;",
    "letter-spacing:.08em;text-transform:uppercase;color:#566273}",
    ".blank{display:inline-block;width:52mm;margin-left:2mm;border-bottom:.6pt solid #566273}",
    "h1{font:bold 21pt/1.15 Georgia,'Times New Roman',serif;margin:0}",
    "h2{font-size:11.5pt;color:#1f5fa8;margin:4.5mm 0 1.5mm;break-after:avoid}",
    "h3{font:bold 13pt/1.2 Georgia,'Times New Roman',serif;margin:0 0 1.5mm}",
    "p{margin:1.2mm 0}",
    "ol{margin:0;padding-left:7.5mm}ol ol{list-style:lower-alpha;padding-left:6mm}",
    "li{margin:.6mm 0}li::marker{font-weight:bold;color:#1f5fa8}",
    "li.patter{display:block;color:#566273}.patter{font-style:italic}",
    ".exhibit{margin:0;font-size:8.5pt;font-weight:normal;color:#566273}li.question{font-weight:bold}",
    ".two{columns:2;column-gap:10mm}.two li{break-inside:avoid;margin:0 0 .6mm}.long{font-size:8.5pt}",
    "table{border-collapse:collapse;width:calc(100% - 1px)}tr{break-inside:avoid}",
    "th,td{border:.6pt solid #9aa5b4;padding:1mm 2mm;text-align:left}",
    "th{font-size:8.5pt;color:#1f5fa8;border-bottom:1.2pt solid #1f5fa8;overflow-wrap:normal}",
    "td{font-size:9.5pt;overflow-wrap:break-word}td.gap{text-align:center;color:#566273}",
    ".pupil{table-layout:fixed}.pupil th:first-child{width:40%}.pupil th:nth-child(4){width:25%}",
    ".for-pupil{display:flex;flex-direction:column;min-height:246mm}.pupil{flex:1}",
    ".pupil th{height:6mm}.pupil td{height:6mm}.pupil.tight td{padding:.3mm 2mm;font-size:8.5pt}",
    ".key.tight td{padding:.4mm 2mm;font-size:8.5pt}.key td:first-child{min-width:36mm}",
    ".number{text-align:right}.short{white-space:nowrap}",
    ".class-key .secret{border:0;padding:0;margin:0}.class-key p{margin:0}.class-key .rule{font-size:10.5pt}",
    ".algebra,.rule{font-family:Georgia,'Times New Roman',serif;font-style:italic;",
    "font-variant-numeric:lining-nums}",
    "td.algebra{font-size:10.5pt}.key.tight td.algebra{font-size:9.5pt}",
    ".rule{font-size:14pt}.rule.long{font-size:10pt}",
    ".line{height:8mm;border-bottom:.6pt solid #9aa5b4}.ask{break-inside:avoid;margin-top:2.5mm}",
    ".secret{border-left:3pt solid #e08a1e;padding:.5mm 0 .5mm 3.5mm;margin:2.5mm 0}",
    ".small{font-size:8.5pt;color:#566273}",
    ".lookup{display:flex;flex-wrap:wrap;gap:2mm;align-items:flex-start;margin:1.5mm 0}",
    ".lookup table{width:auto}.lookup th,.lookup td{padding:0 1.2mm;font-size:8.5pt;text-align:center}",
    ".lookup td:last-child{font-weight:bold}",
    ".cut{border:1pt dashed #566273;border-radius:3mm;padding:5mm}",
    ".crib{max-width:160mm;font-size:9.5pt;margin-bottom:4mm}",
    ".slips{margin-right:1px;display:grid;grid-template-columns:1fr 1fr;gap:4mm}",
    ".slips .cut{break-inside:avoid;font-size:9.5pt;padding:4mm;display:flex;flex-direction:column}",
    ".slips .end{margin-top:auto;padding-top:3mm}.slips .blank{width:30mm}",
    ".cards{display:flex;flex-wrap:wrap;gap:3mm}.cards svg{break-inside:avoid}",
    "figure{margin:2mm 0 3mm;break-inside:avoid}figure svg{margin:auto}",
    ".key svg{max-width:none}.pupil.drawn th:first-child{width:28%}.pupil.drawn th:nth-child(4){width:29%}",
    ".pupil.drawn th:last-child{width:17%}",
    ".tag{margin-left:1.5mm;padding:0 1.5mm;border:.6pt solid #b8690a;border-radius:2mm;font-weight:normal}",
    "svg{display:block;max-width:100%;height:auto}.legend svg{display:inline;vertical-align:middle}",
    "svg text{text-anchor:middle;dominant-baseline:central;font-size:13px;fill:#1c2430}",
    "svg .letter{font:italic 13px Georgia,'Times New Roman',serif}svg .tiny{font-size:10px;fill:#566273}",
    "svg .times{font-size:11px}svg .bold{font-weight:bold}",
    ".box{fill:#d5e6fa;stroke:#1f5fa8;stroke-width:1.3}.box1{fill:#d8f0d5;stroke:#2f7d32}",
    ".box2{fill:#ecdcf5;stroke:#7b3fa0}.box3{fill:#fbdcdc;stroke:#b23a3a}",
    ".counter{fill:#f2a33c;stroke:#9c5a06;stroke-width:1}.owed{fill:#fff;stroke-dasharray:2.2 1.6}",
    ".gone{fill:none;stroke:#9aa5b4;stroke-width:1}.edge{fill:none;stroke:#566273;stroke-dasharray:4 3}",
    ".place{fill:#fff;stroke:#9aa5b4;stroke-width:.6}.possible{fill:#1f5fa8;stroke:#123a68}",
    ".node{fill:#fff;stroke:#1c2430;stroke-width:1.2}",
    ".forward{fill:#d5e6fa;stroke:#1f5fa8;stroke-width:1.3}",
    ".backward{fill:#fde9cc;stroke:#b8690a;stroke-width:1.3}svg .wire{fill:none}",
};

void html_text(Buffer *out, const char *text) {
    while (*text) {
        const size_t plain = strcspn(text, "&<>\"");
        unicode_add_printable(out, text, plain);
        text += plain;
        if (!*text) break;
        buffer_add(out, *text == '&' ? "&amp;" : *text == '<' ? "&lt;" : *text == '>' ? "&gt;" : "&quot;");
        text++;
    }
}

void html_open(Buffer *out, const char *tag, const char *style) {
    if (style)
        buffer_format(out, "<%s class=\"%s\">", tag, style);
    else
        buffer_format(out, "<%s>", tag);
}

void html_element(Buffer *out, const char *tag, const char *style, const char *text) {
    html_open(out, tag, style);
    html_text(out, text);
    buffer_format(out, "</%s>\n", tag);
}

void html_formula(Buffer *out, const char *tag, const char *style, const char *text) {
    Buffer typeset = {.arena = out->arena};
    bool in_text = false;
    for (; *text; text++) {
        if (*text == '"') in_text = !in_text;
        if (*text == '-' && !in_text)
            buffer_add(&typeset, "−");
        else
            buffer_add_bytes(&typeset, text, 1);
    }
    html_element(out, tag, style, buffer_string(&typeset));
}

void html_begin_document(Buffer *out, const char *title) {
    buffer_add(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                    "<meta http-equiv=\"Content-Security-Policy\" "
                    "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n");
    html_element(out, "title", NULL, title);
    buffer_add(out, "<style>\n");
    for (size_t i = 0; i < COUNT_OF(STYLE); i++) buffer_format(out, "%s\n", STYLE[i]);
    buffer_add(out, "</style>\n</head>\n<body>\n");
}

void html_open_page(Buffer *out, const char *style, const char *kicker, const char *title, bool has_name) {
    buffer_format(out, "<section class=\"page %s\">\n<header><p class=\"kicker\"><span>%s</span>", style,
                  kicker);
    buffer_add(out, has_name ? "<span>Name<span class=\"blank\"></span></span></p>\n" : "</p>\n");
    html_element(out, "h1", NULL, title);
    buffer_add(out, "</header>\n");
}

void html_end_document(Buffer *out) {
    buffer_add(out, "</body>\n</html>\n");
}

void svg_open(Buffer *out, double width, double height, double scale, const char *description) {
    buffer_format(out, "<svg width=\"%g\" height=\"%g\" viewBox=\"0 0 %g %g\" role=\"img\" aria-label=\"",
                  width * scale, height * scale, width, height);
    html_text(out, description);
    buffer_add(out, "\">");
}

void svg_text(Buffer *out, double x, double y, const char *style, const char *text) {
    buffer_format(out, "<text x=\"%g\" y=\"%g\" class=\"%s\">", x, y, style);
    html_text(out, text);
    buffer_add(out, "</text>");
}
