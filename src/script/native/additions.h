/* What the tools add to LuaJIT. build/additions.rs has the places where LuaJIT calls it. */
#ifndef RUNTIME_ADDITIONS_H
#define RUNTIME_ADDITIONS_H

#include "lj_obj.h"

/* -- order.c -- */

/* Set before the first state is opened, and never changed after that. */
extern int rt_order_repeats;

/* A bit of `marked` that tables do not use. With it, the nodes are followed by an index of the object keys, and by
** the number of nodes that have been tried for one. */
#define RT_INDEXED 0x80
#define rt_is_indexed(t) ((t)->marked & RT_INDEXED)
#define rt_index(t) ((uint32_t *)(noderef((t)->node) + (t)->hmask + 1))
#define rt_index_bytes(nodes) ((2 * (size_t)(nodes) + 1) * sizeof(uint32_t))
#define rt_hash_bytes(nodes, indexed) ((size_t)(nodes) * sizeof(Node) + ((indexed) ? rt_index_bytes(nodes) : 0))
/* Whether LuaJIT would place this key by its address. */
#define rt_is_object(key) (!tvisstr(key) && !tvisnumber(key) && !tvispri(key))

uint32_t rt_hash_text(const char *text, MSize length);
Node *rt_find_object(const GCtab *t, cTValue *key);
TValue *rt_add_object(lua_State *L, GCtab *t, cTValue *key);
int rt_keep_removed_keys(global_State *g, GCtab *t, int weak);
void rt_forget_removed_objects(GCtab *t);

/* -- traps.c -- */

/* The state whose statements are marked, if any. */
extern global_State *rt_debugged;

/* An ISTYPE instruction with this operand always fails, and so reaches rt_trap. */
#define RT_TRAP_TYPE 0x4000
#define RT_MARK(slot) BCINS_AJ(BC_JMP, slot, 0)
#define RT_TRAP(slot) BCINS_AD(BC_ISTYPE, slot, RT_TRAP_TYPE)

int rt_marks_chunk(lua_State *L, const char *name);
void rt_trap(lua_State *L);
void rt_note_failure(lua_State *L);
const BCIns *rt_failed_at(lua_State *L, GCproto *proto);
void rt_after_sample(lua_State *L);

#endif
