//! The changes to LuaJIT's C.

use std::path::Path;

use crate::patch::Patch::{self, InsertAfter, Replace, ReplaceUpTo};
use crate::patch::{self, ROUNDING};

/// Every target passes for x86-64, whose values, frames and hashes it gets. Only a pointer keeps its own size.
const TARGET: &[(&str, Patch)] = &[
    (
        "lj_arch.h",
        InsertAfter(
            "#define _LJ_ARCH_H\n",
            "#define LUAJIT_TARGET LUAJIT_ARCH_X64\n#define LUAJIT_DISABLE_JIT\n#define LUAJIT_NO_UNWIND\n\
             #ifdef __EMSCRIPTEN__\n#define LUAJIT_OS LUAJIT_OS_POSIX\n#define LUAJIT_DISABLE_PROFILE\n\
             #define LUAJIT_USE_SYSMALLOC\n#define LJ_TARGET_HAS_GETENTROPY 1\n#endif\n",
        ),
    ),
    (
        "lj_arch.h",
        Replace(
            "#define LJ_ARCH_NAME\t\t\"x64\"\n#define LJ_ARCH_BITS\t\t64\n",
            "#ifdef __EMSCRIPTEN__\n#define LJ_ARCH_NAME \"wasm32\"\n#undef LJ_TARGET_DLOPEN\n#else\n\
             #define LJ_ARCH_NAME \"x64\"\n#endif\n#define LJ_ARCH_BITS (8 * __SIZEOF_POINTER__)\n",
        ),
    ),
    // C leaves a conversion that is out of range to the machine.
    (
        "lj_obj.h",
        Replace(
            "#define lj_num2int(n)\t\t((int32_t)(n))",
            "LJ_ASMF LJ_CONSTF int32_t lj_vm_num2int(double x);\n#define lj_num2int(n) lj_vm_num2int(n)",
        ),
    ),
    ("lj_obj.h", Replace("(n, tp)\t((tp)(n))", "(n, tp) ((tp)lj_vm_num2i64(n))")),
    (
        "lib_aux.c",
        ReplaceUpTo(
            "static void *mem_alloc(",
            "  lua_State *L = lua_newstate(mem_alloc, NULL);",
            "void *lj_vm_alloc(void *ud, void *ptr, size_t osize, size_t nsize);\n#define mem_alloc lj_vm_alloc\n\
             LUALIB_API lua_State *luaL_newstate(void)\n{\n",
        ),
    ),
];

const INTERPRETER: &[(&str, Patch)] = &[
    // Rust calls functions that the amalgamation would keep to itself.
    ("lj_def.h", Replace("#if defined(ljamalg_c)", "#if 0")),
    // A game's error screen may be a loop in its message handler, which must be able to pause.
    ("lj_err.c", Replace("lj_vm_call(L, top, 1+1);  /* Stack: |errfunc|", "lj_vm_call_handler(L, top); /*")),
    // A coroutine has no native stack to keep its C frame on.
    ("lj_obj.h", InsertAfter("(incl. LJ_STACK_EXTRA). */\n", "  uint64_t vm_frame[6 + sizeof(void *)];\n")),
    ("lj_state.c", InsertAfter("  L1->cframe = NULL;\n", "  memset(L1->vm_frame, 0, sizeof(L1->vm_frame));\n")),
    (
        "lj_vm.h",
        ReplaceUpTo(
            "LJ_ASMF void lj_cont_cat(void);",
            "/* Start of the ASM code. */",
            "enum { lj_cont_cat = 2, lj_cont_ra, lj_cont_nop, lj_cont_condt, lj_cont_condf, lj_cont_hook };\n\
             LJ_ASMF int lj_vm_call_then(lua_State *L, int nargs, int nresults, lua_CFunction continuation);\n\
             LJ_ASMF void lj_vm_call_handler(lua_State *L, TValue *base);\n",
        ),
    ),
    ("lj_meta.c", Replace("mmcall(lua_State *L, ASMFunction cont,", "mmcall(lua_State *L, intptr_t cont,")),
    ("lj_meta.c", Replace("ASMFunction cont = (bc_op(ins) & 1)", "intptr_t cont = (bc_op(ins) & 1)")),
    ("lj_meta.c", Replace("{\n    ASMFunction cont = (op & 1)", "{\n    intptr_t cont = (op & 1)")),
    ("lj_meta.c", Replace("\tASMFunction cont = (op & 1)", "\tintptr_t cont = (op & 1)")),
    // There are no dispatch tables: the interpreter reads the mask of hooks.
    ("lj_dispatch.c", ReplaceUpTo("  ASMFunction *disp = GG->dispatch;", "  GG->g.bc_cfunc_ext =", "")),
    (
        "lj_dispatch.c",
        ReplaceUpTo(
            "/* Internal dispatch mode bits. */",
            "/* -- JIT mode setting",
            "void LJ_FASTCALL lj_dispatch_update(global_State *g, int nolock) {}\n",
        ),
    ),
    ("lj_dispatch.c", Replace("return makeasmfunc(lj_bc_ofs[op]);", "return NULL;")),
];

/// `require` and `dofile` leave the native stack while their chunk runs.
const CHUNKS: &[(&str, Patch)] = &[
    ("lib_package.c", InsertAfter("|'s')\n", "static int finish_require(lua_State *L);\n")),
    (
        "lib_package.c",
        Replace(
            "  lua_call(L, 1, 1);  /* run loaded module */\n",
            "  return lj_vm_call_then(L, 1, 1, finish_require);\n}\n\
             static int finish_require(lua_State *L)\n{\n  const char *name = lua_tostring(L, 1);\n",
        ),
    ),
    (
        "lib_base.c",
        Replace(
            "LJLIB_CF(dofile)",
            "static int finish_dofile(lua_State *L) { return lua_gettop(L) - 1; }\nLJLIB_CF(dofile)",
        ),
    ),
    (
        "lib_base.c",
        Replace(
            "  lua_call(L, 0, LUA_MULTRET);\n  return (int)(L->top - L->base) - 1;\n",
            "  return lj_vm_call_then(L, 0, LUA_MULTRET, finish_dofile);\n",
        ),
    ),
];

/// Games tune the compiler without asking whether there is one. `jit.status()` tells them that it is off.
const COMPILER: &[(&str, Patch)] = &[
    ("lj_dispatch.c", ReplaceUpTo("    UNUSED(idx);\n", "  default:\n    return 0;", "    break;\n#endif\n")),
    ("lib_jit.c", InsertAfter("LJLIB_CF(jit_flush)\n{\n", "  if (lua_type(L, 1) == LUA_TNUMBER) return 0;\n")),
    (
        "lib_jit.c",
        Replace(
            "LUALIB_API int luaopen_jit(lua_State *L)",
            "static int accept_options(lua_State *L) { return 0; }\n\
             static const luaL_Reg options_library[] = {{\"start\", accept_options}, {NULL, NULL}};\n\
             LUALIB_API int luaopen_jit(lua_State *L)",
        ),
    ),
    (
        "lib_jit.c",
        InsertAfter(
            "  LJ_LIB_REG(L, \"jit.opt\", jit_opt);\n",
            "#else\n  luaL_register(L, \"jit.opt\", options_library);\n",
        ),
    ),
];

const FOREIGN_CALLS: &[(&str, Patch)] = &[
    ("ljamalg.c", Replace("#include \"lj_ccall.c\"\n#include \"lj_ccallback.c\"\n", "#include \"foreign_calls.c\"\n")),
    ("lj_clib.c", ReplaceUpTo("/* -- OS-specific functions", "/* -- C library indexing", "")),
];

pub fn apply(sources: &Path) {
    patch::apply(sources, [ROUNDING, TARGET, INTERPRETER, CHUNKS, COMPILER, FOREIGN_CALLS].into_iter().flatten());
}
