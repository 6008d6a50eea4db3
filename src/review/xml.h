// Users' text in XML.
#ifndef CY_REVIEW_XML_H
#define CY_REVIEW_XML_H

#include "base/text.h"

// How many bytes the first character has. 0 if XML cannot hold it, even as a reference.
size_t cy_xml_legal_length(const char *chars, size_t left);

typedef enum cy_xml_place { CY_XML_CONTENT, CY_XML_ATTRIBUTE } cy_xml_place;

// A byte that XML cannot hold is written as \x01.
void cy_xml_add_escaped(cy_text *xml, const char *chars, size_t length, cy_xml_place place);

#endif
