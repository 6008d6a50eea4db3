// The enums that the library's signatures use, as C sees them. library.c registers them.
#ifndef CY_LIBRARY_ENUMS_H
#define CY_LIBRARY_ENUMS_H

enum { CY_SEARCH_CASE_SENSITIVE, CY_SEARCH_IGNORE_CASE }; // ESearchCase
enum { CY_SEARCH_FROM_START, CY_SEARCH_FROM_END };        // ESearchDir

#endif
