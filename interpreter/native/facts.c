/* What the interpreter must know of LuaJIT's headers. build/facts.rs makes a constant of each line. */

#include "lj_obj.h"
#include "lj_bc.h"
#include "lj_ctype.h"
#include "lj_ff.h"
#include "lj_frame.h"
#include "lj_gc.h"
#include "lj_tab.h"
#include "lj_vm.h"

#define FACT(module, name, value) {"@fact " #module " " #name, (uint32_t)(value)},
#define OFFSET(name, type, field) FACT(offset, name, offsetof(type, field))
#define OPCODE(name, a, b, c, metamethod) FACT(op, name, BC_##name)

LJ_STATIC_ASSERT(LJ_GC64 && LJ_FR2 && LJ_LE && !LJ_DUALNUM && !LJ_52 && !LJ_UNWIND_EXT);
LJ_STATIC_ASSERT(CTMASK_CID == 0xffff && sizeof(CTypeID1) == 2 && CTSIZE_INVALID == UINT32_MAX);

const struct {
  char name[60];
  uint32_t value;
} facts[] = {
  BCDEF(OPCODE)
#define FFDEF(name) FACT(builtin, name, FF_##name)
#include "lj_ffdef.h"
  FACT(builtin, lua, FF_LUA)
  FACT(builtin, c, FF_C)

  FACT(tag, nil, ~LJ_TNIL)
  FACT(tag, false, ~LJ_TFALSE)
  FACT(tag, true, ~LJ_TTRUE)
  FACT(tag, string, ~LJ_TSTR)
  FACT(tag, thread, ~LJ_TTHREAD)
  FACT(tag, function, ~LJ_TFUNC)
  FACT(tag, cdata, ~LJ_TCDATA)
  FACT(tag, table, ~LJ_TTAB)
  FACT(tag, userdata, ~LJ_TUDATA)
  FACT(tag, number, ~LJ_TNUMX)
  FACT(tag, key_index, LJ_KEYINDEX)

  FACT(link, c, FRAME_C)
  FACT(link, continuation, FRAME_CONT)
  FACT(link, vararg, FRAME_VARG)
  FACT(link, protected_c, FRAME_CP)
  FACT(link, pcall, FRAME_PCALL)
  FACT(link, pcall_in_hook, FRAME_PCALLH)

  FACT(continuation, tail_call, LJ_CONT_TAILCALL)
  FACT(continuation, concatenate, lj_cont_cat)
  FACT(continuation, store, lj_cont_ra)
  FACT(continuation, discard, lj_cont_nop)
  FACT(continuation, jump_if_true, lj_cont_condt)
  FACT(continuation, jump_if_false, lj_cont_condf)
  FACT(continuation, hook, lj_cont_hook)

  FACT(flag, white, LJ_GC_WHITES)
  FACT(flag, black, LJ_GC_BLACK)
  FACT(flag, no_index, 1 << MM_index)
  FACT(flag, no_newindex, 1 << MM_newindex)
  FACT(flag, no_eq, 1 << MM_eq)
  FACT(flag, call_hook, LUA_MASKCALL)
  FACT(flag, return_hook, LUA_MASKRET)
  FACT(flag, line_hook, LUA_MASKLINE)
  FACT(flag, count_hook, LUA_MASKCOUNT)
  FACT(flag, profiler_hook, HOOK_PROFILE)
  FACT(flag, in_hook, HOOK_ACTIVE)

  FACT(size, node, sizeof(Node))
  FACT(size, string, sizeof(GCstr))
  FACT(size, prototype, sizeof(GCproto))
  FACT(size, own_frame, sizeof(((lua_State *)0)->vm_frame))
  FACT(size, c_stack, LUA_MINSTACK)
  FACT(size, index_chain, LJ_MAX_IDXCHAIN)
  FACT(size, cdata, sizeof(GCcdata))
  FACT(size, type, sizeof(CType))

  FACT(ctype, kind_shift, CTSHIFT_NUM)
  FACT(ctype, number, CT_NUM)
  FACT(ctype, struct, CT_STRUCT)
  FACT(ctype, pointer, CT_PTR)
  FACT(ctype, array, CT_ARRAY)
  FACT(ctype, attribute, CT_ATTRIB)
  FACT(ctype, field, CT_FIELD)
  FACT(ctype, boolean, CTF_BOOL)
  FACT(ctype, float, CTF_FP)
  FACT(ctype, constant, CTF_CONST)
  FACT(ctype, unsigned, CTF_UNSIGNED)
  FACT(ctype, reference, CTF_REF)
  FACT(ctype, vector, CTF_VECTOR | CTF_COMPLEX)

  FACT(hash, first_turn, HASH_ROT1)
  FACT(hash, second_turn, HASH_ROT2)
  FACT(hash, third_turn, HASH_ROT3)

  FACT(state, interpreting, ~LJ_VMST_INTERP)
  FACT(state, can_yield, CFRAME_RESUME)

  FACT(offset, frame_multiple, CFRAME_OFS_MULTRES)
  FACT(offset, frame_wanted, CFRAME_OFS_NRES)
  FACT(offset, frame_handler, CFRAME_OFS_ERRF)
  FACT(offset, frame_thread, CFRAME_OFS_L)
  FACT(offset, frame_pc, CFRAME_OFS_PC)
  FACT(offset, frame_previous, CFRAME_OFS_PREV)

  OFFSET(marks, GChead, marked)
  OFFSET(metatable, GChead, metatable)
  OFFSET(string_id, GCstr, sid)
  OFFSET(string_length, GCstr, len)
  OFFSET(table_absent, GCtab, nomm)
  OFFSET(table_list, GCtab, array)
  OFFSET(table_list_length, GCtab, asize)
  OFFSET(table_nodes, GCtab, node)
  OFFSET(table_mask, GCtab, hmask)
  OFFSET(table_next_gray, GCtab, gclist)
  OFFSET(node_key, Node, key)
  OFFSET(node_next, Node, next)
  OFFSET(function_id, GCfuncL, ffid)
  OFFSET(function_environment, GCfuncL, env)
  OFFSET(function_code, GCfuncL, pc)
  OFFSET(function_upvalues, GCfuncL, uvptr)
  OFFSET(function_native, GCfuncC, f)
  OFFSET(function_values, GCfuncC, upvalue)
  OFFSET(prototype_parameters, GCproto, numparams)
  OFFSET(prototype_constants, GCproto, k)
  OFFSET(upvalue_closed, GCupval, closed)
  OFFSET(upvalue_slot, GCupval, v)
  OFFSET(cdata_type, GCcdata, ctypeid)
  OFFSET(types_list, CTState, tab)
  OFFSET(type_info, CType, info)
  OFFSET(type_size, CType, size)
  OFFSET(type_sibling, CType, sib)
  OFFSET(type_name, CType, name)
  OFFSET(thread_status, lua_State, status)
  OFFSET(thread_global, lua_State, glref)
  OFFSET(thread_base, lua_State, base)
  OFFSET(thread_top, lua_State, top)
  OFFSET(thread_limit, lua_State, maxstack)
  OFFSET(thread_stack, lua_State, stack)
  OFFSET(thread_open_upvalue, lua_State, openupval)
  OFFSET(thread_frame, lua_State, cframe)
  OFFSET(thread_own_frame, lua_State, vm_frame)
  OFFSET(global_allocated, global_State, gc.total)
  OFFSET(global_threshold, global_State, gc.threshold)
  OFFSET(global_gray_again, global_State, gc.grayagain)
  OFFSET(global_types, global_State, ctype_state)
  OFFSET(global_hooks, global_State, hookmask)
  OFFSET(global_hook_count, global_State, hookcount)
  OFFSET(global_activity, global_State, vmstate)
  OFFSET(global_index_name, global_State, gcroot[GCROOT_MMNAME + MM_index])
  OFFSET(global_metatable_name, global_State, gcroot[GCROOT_MMNAME + MM_metatable])
  OFFSET(global_metatables, global_State, gcroot[GCROOT_BASEMT])
};
