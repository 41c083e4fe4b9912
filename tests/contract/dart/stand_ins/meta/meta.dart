// A stand-in for package:meta, which the generated code imports and does not use.
