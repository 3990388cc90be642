/* The entry point of a module that setup.py compiles twice. It starts the copy that suits the
   processor, so the other copy's instructions are never run. */
#include <Python.h>

#include "plyhall_games/core/simd.h"

PyObject *init_baseline(void), *init_avx2(void);

PyMODINIT_FUNC ENTRY_POINT(void) {
    return chosen_simd_level() >= SIMD_AVX2 ? init_avx2() : init_baseline();
}
