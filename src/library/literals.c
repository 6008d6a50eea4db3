// Nodes that hold a literal, for inputs that cannot.
#include "library/declare.h"

PURE(bool, MakeLiteralBool, (bool Value), "Gives Value.", Value)
PURE(byte, MakeLiteralByte, (byte Value), "Gives Value.", Value)
PURE(int, MakeLiteralInt, (int Value), "Gives Value.", Value)
PURE(int64, MakeLiteralInt64, (int64 Value), "Gives Value.", Value)
PURE(double, MakeLiteralDouble, (double Value), "Gives Value." FORMERLY(MakeLiteralFloat), Value)
FUNCTION(FORMULA, MakeLiteralName, (name Value), (name ReturnValue), "Gives Value.",
         { cy_string_assign(heap, ReturnValue, Value); })
FUNCTION(FORMULA, MakeLiteralString, (string Value), (string ReturnValue), "Gives Value.",
         { cy_string_assign(heap, ReturnValue, Value); })
FUNCTION(FORMULA, MakeLiteralText, (text Value), (text ReturnValue), "Gives Value.",
         { cy_string_assign(heap, ReturnValue, Value); })

#define TOPIC_FILE "library/literals.c"
#define TOPIC cy_literal_functions, "KismetSystemLibrary", "Literals"
#include "library/table.h"
