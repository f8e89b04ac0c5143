//! Where LuaJIT calls `src/script/native`. Only a build with the tools has this, and it is idle until one asks for it.
//!
//! None of these files needs a generated header, which the build with MSVC deletes, or knows how errors unwind.

use crate::patch::Patch::{self, InsertAfter, Replace, ReplaceUpTo};

pub const FOLDER: &str = "src/script/native";
pub const SOURCES: [&str; 2] = ["order.c", "traps.c"];

const INCLUDE: Patch = InsertAfter("#include \"lj_obj.h\"\n", "#include \"additions.h\"\n");

/// Tables whose order repeats.
pub const ORDER: &[(&str, Patch)] = &[
    ("lj_str.c", INCLUDE),
    ("lj_str.c", InsertAfter("  s->reserved = 0;\n", "  if (rt_order_repeats) s->sid = rt_hash_text(str, len);\n")),
    ("lj_tab.c", INCLUDE),
    (
        "lj_tab.c",
        InsertAfter("hashmask(t, boolV(key));\n", "  else if (rt_is_indexed(t)) return rt_find_object(t, key);\n"),
    ),
    (
        "lj_tab.c",
        InsertAfter(
            "TValue *lj_tab_newkey(lua_State *L, GCtab *t, cTValue *key)\n{\n",
            "  if (LJ_UNLIKELY(rt_order_repeats) && rt_is_object(key)) {\n\
             TValue *value;\n\
             while (!(value = rt_add_object(L, t, key))) rehashtab(L, t, key);\n\
             return value;\n}\n",
        ),
    ),
    (
        "lj_tab.c",
        Replace("void newhpart(lua_State *L, GCtab *t,", "void newhpart(lua_State *L, GCtab *t, int indexed,"),
    ),
    ("lj_tab.c", Replace("newhpart(L, t, hbits);\n  return t;", "newhpart(L, t, 0, hbits);\n  return t;")),
    ("lj_tab.c", Replace("newhpart(L, t, hbits);\n    clearhpart", "newhpart(L, t, indexed, hbits);\n    clearhpart")),
    (
        "lj_tab.c",
        Replace(
            "node = lj_mem_newvec(L, hsize, Node);",
            "node = lj_mem_newt(L, rt_hash_bytes(hsize, indexed), Node);\n  t->marked |= indexed;",
        ),
    ),
    (
        "lj_tab.c",
        InsertAfter(
            "\"empty hash part\");\n",
            "  if (rt_is_indexed(t)) memset(rt_index(t), 0, rt_index_bytes(hmask+1));\n",
        ),
    ),
    (
        "lj_tab.c",
        Replace(
            "lj_mem_freevec(g, noderef(t->node), t->hmask+1, Node);",
            "lj_mem_free(g, noderef(t->node), rt_hash_bytes(t->hmask+1, rt_is_indexed(t)));",
        ),
    ),
    (
        "lj_tab.c",
        Replace(
            "void lj_tab_resize(lua_State *L, GCtab *t, uint32_t asize, uint32_t hbits)\n{\n",
            "static void resize(lua_State *L, GCtab *t, int indexed, uint32_t asize, uint32_t hbits)\n{\n\
             int was_indexed = rt_is_indexed(t);\n",
        ),
    ),
    // A weak table's objects are put back oldest first, so that they keep their order.
    ("lj_tab.c", Replace("&oldnode[i];", "&oldnode[was_indexed ? oldhmask-i : i];")),
    (
        "lj_tab.c",
        ReplaceUpTo(
            "lj_mem_freevec(g, oldnode, oldhmask+1, Node);",
            "static uint32_t countint(",
            "lj_mem_free(g, oldnode, rt_hash_bytes(oldhmask+1, was_indexed));\n  }\n}\n\
             void lj_tab_resize(lua_State *L, GCtab *t, uint32_t asize, uint32_t hbits)\n\
             { resize(L, t, rt_is_indexed(t), asize, hbits); }\n",
        ),
    ),
    // An object never takes a removed key's node, so a full table would be rebuilt for each one.
    (
        "lj_tab.c",
        InsertAfter(
            "  total -= na;\n",
            "  if (rt_is_indexed(t) || (rt_order_repeats && rt_is_object(ek)))\n\
             resize(L, t, RT_INDEXED, asize, hsize2hbits(total + total/4));\n  else\n",
        ),
    ),
    ("lj_gc.c", INCLUDE),
    (
        "lj_gc.c",
        Replace(
            "if (gc_traverse_tab(g, t) > 0)",
            "int weak = gc_traverse_tab(g, t);\n\
             if (LJ_UNLIKELY(rt_order_repeats) && gcref(g->gcroot[GCROOT_FFI_FIN]) != o)\n\
             weak |= rt_keep_removed_keys(g, t, weak);\nif (weak > 0)",
        ),
    ),
    // A table that is listed only for its removed keys has nothing else to clear.
    ("lj_gc.c", Replace("lj_assertG((t->marked & LJ_GC_WEAK), \"clear of non-weak table\");", "")),
    (
        "lj_gc.c",
        Replace("      }\n    }\n    if (t->hmask > 0) {", "}\n}\nif (t->hmask > 0 && (t->marked & LJ_GC_WEAK)) {"),
    ),
    (
        "lj_gc.c",
        Replace(
            "    o = gcref(t->gclist);",
            "if (rt_is_indexed(t)) rt_forget_removed_objects(t);\no = gcref(t->gclist);",
        ),
    ),
    ("lj_serialize.c", INCLUDE),
    (
        "lj_serialize.c",
        Replace(
            "n = hashgcref(",
            "n = rt_is_indexed(tabref(sbx->dict_mt)) ? rt_find_object(tabref(sbx->dict_mt), &mto) : hashgcref(",
        ),
    ),
    // Compiled code would look for an object by its address. It calls what the interpreter calls instead.
    ("lj_asm.c", INCLUDE),
    (
        "lj_asm.c",
        Replace(
            "static void asm_fuseequal(ASMState *as, IRIns *ir)\n",
            "static int uses_index(ASMState *as, IRIns *ir)\n{\n\
             if (!rt_order_repeats || ir->o != IR_HREF) return 0;\n\
             return irt_islightud(IR(ir->op2)->t) || (irt_isgcv(IR(ir->op2)->t) && !irt_isstr(IR(ir->op2)->t));\n}\n\
             static void asm_indexed_href(ASMState *as, IRIns *ir)\n{\n\
             CCallInfo ci = lj_ir_callinfo[IRCALL_lj_tab_newkey];\n\
             IRRef args[3] = {ASMREF_L, ir->op1, ASMREF_TMP1};\n\
             ci.func = (ASMFunction)lj_tab_get;\n\
             asm_setupresult(as, ir, &ci);\nasm_gencall(as, &ci, args);\n\
             asm_tvptr(as, ra_releasetmp(as, ASMREF_TMP1), ir->op2, IRTMPREF_IN1);\n}\n\
             static void asm_fuseequal(ASMState *as, IRIns *ir)\n",
        ),
    ),
    ("lj_asm.c", InsertAfter("if ((ir-1)->o == IR_HREF && ", "!uses_index(as, ir-1) && ")),
    ("lj_asm.c", InsertAfter("  case IR_HREF: ", "if (uses_index(as, ir)) asm_indexed_href(as, ir); else ")),
    (
        "lj_asm.c",
        Replace(
            "    case IR_STRTO: case IR_OBAR:\n",
            "case IR_HREF:\nif (!uses_index(as, ir)) break;\n\
             ir->prev = REGSP_HINT(RID_RET);\nif (inloop) as->modset = RSET_SCRATCH;\ncontinue;\n\
             case IR_STRTO: case IR_OBAR:\n",
        ),
    ),
];

/// Breakpoints.
pub const TRAPS: &[(&str, Patch)] = &[
    ("lj_parse.c", INCLUDE),
    ("lj_parse.c", InsertAfter("typedef struct FuncState {\n", "  int has_marks;\n  BCLine marked_line;\n")),
    (
        "lj_parse.c",
        InsertAfter(
            "  fs->prev = ls->fs; ls->fs = fs;  /* Append to list. */\n",
            "  fs->has_marks = rt_marks_chunk(L, ls->chunkarg);\n  fs->marked_line = 0;\n",
        ),
    ),
    (
        "lj_parse.c",
        Replace(
            "/* Begin a new function prototype. */",
            "static void mark_line(FuncState *fs, BCLine line)\n{\n\
             if (fs->has_marks && line != fs->marked_line) {\n\
             BCPos pc = bcemit_INS(fs, RT_MARK(fs->nactvar));\n\
             fs->bcbase[pc].line = fs->marked_line = line;\nbcemit_update_line(fs, line);\n}\n}\n",
        ),
    ),
    // These have no code of their own, or mark a later place. What a loop comes back to is always marked.
    (
        "lj_parse.c",
        InsertAfter(
            "static int parse_stmt(LexState *ls)\n{\n",
            "  if (ls->tok == TK_label || ls->tok == TK_while || ls->tok == TK_repeat) ls->fs->marked_line = 0;\n\
             else if (ls->tok != TK_do && ls->tok != ';') mark_line(ls->fs, ls->linenumber);\n",
        ),
    ),
    ("lj_parse.c", InsertAfter("  start = fs->lasttarget = fs->pc;\n", "  mark_line(fs, line);\n")),
    (
        "lj_parse.c",
        Replace("  condexit = expr_cond(ls);  /*", "mark_line(fs, ls->lastline);\ncondexit = expr_cond(ls); /*"),
    ),
    ("lj_parse.c", InsertAfter("bcemit_AJ(fs, BC_FORI, base, NO_JMP);\n", "  fs->marked_line = 0;\n")),
    ("lj_parse.c", InsertAfter("BC_ISNEXT : BC_JMP, base, NO_JMP);\n", "  fs->marked_line = 0;\n")),
    (
        "lj_parse.c",
        Replace("  lj_lex_next(ls);  /* Skip 'if' or", "mark_line(ls->fs, ls->linenumber);\nlj_lex_next(ls); /*"),
    ),
    (
        "lj_parse.c",
        InsertAfter(
            "  if (ls->tok != TK_end) lex_match(ls, TK_end, TK_function, line);\n",
            "  if (fs.pc <= fs.lasttarget || !bc_isret_or_tail(bc_op(fs.bcbase[fs.pc-1].ins)))\n\
             mark_line(&fs, ls->linenumber);\n",
        ),
    ),
    // The debugger learns of a chunk when it first runs.
    (
        "lj_parse.c",
        InsertAfter(
            "  bcemit_AD(&fs, BC_FUNCV, 0, 0);  /* Placeholder. */\n",
            "  if (fs.has_marks) {\nbcemit_INS(&fs, RT_TRAP(0));\nfs.bcbase[1].line = 0;\n}\n",
        ),
    ),
    ("lj_meta.c", INCLUDE),
    ("lj_meta.c", Replace("  ra++; tp--;\n", "  if (tp == RT_TRAP_TYPE) { rt_trap(L); return; }\n  ra++; tp--;\n")),
    // Compiled code keeps the locals that it has no more use for, since the debugger shows them.
    ("lj_snap.c", INCLUDE),
    ("lj_snap.c", InsertAfter("  if (maxslot == 0) return 0;\n", "  if (J2G(J) == rt_debugged) return maxslot;\n")),
    // Each root trace begins by looking for the profiler's tick, so that any loop can be interrupted.
    (
        "lj_snap.c",
        InsertAfter(
            "  snapshot_stack(J, &J->cur.snap[nsnap], nsnapmap);\n",
            "  if (J2G(J) == rt_debugged && nsnap == 0 && !J->parent && J->cur.nins == REF_FIRST)\n\
             emitir_raw(IRTG(IR_PROF, IRT_NIL), 0, 0);\n",
        ),
    ),
    ("lj_debug.c", INCLUDE),
    (
        "lj_debug.c",
        Replace(
            "  } else if (nextframe == NULL) {",
            "  } else if (!nextframe && !L->cframe && (ins = rt_failed_at(L, funcproto(fn)))) {\n\
             } else if (nextframe == NULL) {",
        ),
    ),
    ("lj_debug.c", InsertAfter("cTValue *frame, cTValue *nextframe)\n{\n", "  if (!nextframe) rt_note_failure(L);\n")),
    ("lj_profile.c", INCLUDE),
    (
        "lj_profile.c",
        InsertAfter(
            "  g->hookmask = mask;\n  lj_dispatch_update(g, 1);\n  profile_unlock(ps);\n",
            "  rt_after_sample(L);\n",
        ),
    ),
];
