/* The signs, numbers and texts of the language. Words are left to words.c, which knows Unicode's letters. */
#include "grammar/token.h"

static int scan(const unsigned char **at) {
    const unsigned char *cursor = *at;
    const unsigned char *marker = cursor;
#define FOUND(kind) return *at = cursor, kind
    /*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = cursor;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;
    re2c:sentinel = 0;

    in_line = [^\r\n\x00];
    digits = [0-9]+ ("_" [0-9]+)*;
    decimals = "." [0-9]+;
    raised = [⁰¹²³⁴⁵⁶⁷⁸⁹⁻];
    fraction = [¼½¾⅐-⅞];

    [\x00]                              { FOUND(TOKEN_TEXT_END); }
    [ \t\f]+ | "#" in_line*             { FOUND(TOKEN_SPACE); }
    "\r\n" | [\r\n]                     { FOUND(TOKEN_LINE_END); }
    ";"                                 { FOUND(TOKEN_SEMICOLON); }

    "0" "_"? digits decimals?           { FOUND(TOKEN_LEADING_ZERO); }
    digits decimals? | "½"              { FOUND(TOKEN_NUMBER); }
    [²³]                                { FOUND(TOKEN_SUPERSCRIPT); }
    raised+                             { FOUND(TOKEN_RAISED); }
    (digits " "?)? fraction             { FOUND(TOKEN_FRACTION); }
    digits? decimals+                   { FOUND(TOKEN_BAD_POINT); }

    ["] (in_line \ ["])* ["]            { FOUND(TOKEN_TEXT); }
    "“" (in_line \ [”])* "”"            { FOUND(TOKEN_TEXT); }
    ["] (in_line \ ["])*                { FOUND(TOKEN_OPEN_TEXT); }
    "“" (in_line \ [”])*                { FOUND(TOKEN_OPEN_TEXT); }

    "+"                                 { FOUND(TOKEN_PLUS); }
    [-−–]                               { FOUND(TOKEN_MINUS); }
    [*×·]                               { FOUND(TOKEN_STAR); }
    [/÷]                                { FOUND(TOKEN_SLASH); }
    "^"                                 { FOUND(TOKEN_CARET); }
    "=" | "=="                          { FOUND(TOKEN_EQUAL); }
    "!=" | "≠"                          { FOUND(TOKEN_NOT_EQUAL); }
    "<"                                 { FOUND(TOKEN_LESS); }
    "<=" | "≤"                          { FOUND(TOKEN_LESS_EQUAL); }
    ">"                                 { FOUND(TOKEN_GREATER); }
    ">=" | "≥"                          { FOUND(TOKEN_GREATER_EQUAL); }
    ".."                                { FOUND(TOKEN_DOTS); }
    ","                                 { FOUND(TOKEN_COMMA); }
    "("                                 { FOUND(TOKEN_OPEN_ROUND); }
    ")"                                 { FOUND(TOKEN_CLOSE_ROUND); }
    "["                                 { FOUND(TOKEN_OPEN_SQUARE); }
    "]"                                 { FOUND(TOKEN_CLOSE_SQUARE); }
    "{"                                 { FOUND(TOKEN_OPEN_CURLY); }
    "}"                                 { FOUND(TOKEN_CLOSE_CURLY); }

    // Signs from other languages are kept whole, so that the error can say what to type instead.
    "**" | "//" | "/*" | "&&" | "||" | "<>" | "=>" | "=<" | ":=" | [-+*/] "=" | "..." | "->"
                                        { FOUND(TOKEN_STRAY); }
    [a-zA-Z_] | [^\x00-\x7F]            { FOUND(TOKEN_NAME); }
    *                                   { FOUND(TOKEN_STRAY); }
    */
#undef FOUND
}

Token lexer_next(Lexer *lexer) {
    Span *rest = &lexer->rest;
    const unsigned char *text = (const unsigned char *)rest->source->text;
    while (rest->start < rest->end) {
        const unsigned char *at = text + rest->start;
        Token token = {.kind = scan(&at), .span = *rest};
        if (token.kind == TOKEN_NAME) token = word_at(lexer->arena, *rest);
        else if (at < text + rest->end) token.span.end = (uint32_t)(at - text);
        /* Between the braces of patter, a text or a comment may run past the end. */
        if (at > text + rest->end) token.kind = token.kind == TOKEN_SPACE ? TOKEN_STRAY : TOKEN_OPEN_TEXT;
        rest->start = token.span.end;
        if (token.kind != TOKEN_SPACE) return token;
    }
    return (Token){.kind = TOKEN_TEXT_END, .span = *rest};
}
