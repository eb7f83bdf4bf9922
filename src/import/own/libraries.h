/* Names that tell a library where a profile has no paths. Each is a list for ff_words_have(). Only
 * those that a program's own code is unlikely to have are listed. */
#ifndef FF_IMPORT_OWN_LIBRARIES_H
#define FF_IMPORT_OWN_LIBRARIES_H

extern const char ff_standard_python[], ff_python_packages[];
extern const char ff_standard_java[], ff_java_packages[];
extern const char ff_go_modules[];
extern const char ff_standard_rust[], ff_rust_crates[];
extern const char ff_haskell_modules[];
extern const char ff_system_binaries[], ff_runtime_binaries[];
extern const char ff_native_starters[], ff_system_functions[], ff_native_libraries[];

#endif
