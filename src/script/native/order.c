/* Makes the order of a table's keys depend only on what was done to that table.
**
** LuaJIT places a string by a random number, and an object by its address. Here a string is placed by its text. An
** object takes the next free node, and an index by address finds it there. */

#include "additions.h"
#include "lj_gc.h"
#include "lj_meta.h"
#include "lj_tab.h"

int rt_order_repeats;

/* Recordings depend on this function. */
uint32_t rt_hash_text(const char *text, MSize length)
{
  uint64_t hash = length;
  MSize at;
  for (at = 0; at < length; at += 8) {
    uint64_t word = 0;
    memcpy(&word, text + at, length - at < 8 ? length - at : 8);
    hash = (hash ^ word) * U64x(9e3779b9, 7f4a7c15);
    hash ^= hash >> 32;
  }
  return (uint32_t)((hash * U64x(9e3779b9, 7f4a7c15)) >> 32);
}

/* The entry that holds the number of the key's node, counted from 1, or else an empty one. At least half are empty. */
static uint32_t *index_entry(const GCtab *t, cTValue *key)
{
  const Node *nodes = noderef(t->node);
  uint32_t *index = rt_index(t), mask = 2 * t->hmask + 1;
  uint32_t at = (uint32_t)((key->u64 * U64x(9e3779b9, 7f4a7c15)) >> 32) & mask;
  while (index[at] && nodes[index[at] - 1].key.u64 != key->u64) at = (at + 1) & mask;
  return &index[at];
}

/* The key's own node. For a key that is absent, any node will do, since no chain holds it. */
Node *rt_find_object(const GCtab *t, cTValue *key)
{
  uint32_t number = t->hmask ? *index_entry(t, key) : 0;
  return noderef(t->node) + (number ? number - 1 : 0);
}

/* Returns the place for the value, or NULL if the table must grow or get its index first.
**
** The nodes are tried in an order that scatters the keys, so that `next` soon finds one whichever have been removed. A
** weak table is rebuilt at times that depend on the collector. Its keys lie in a row, and so keep their order in that. */
TValue *rt_add_object(lua_State *L, GCtab *t, cTValue *key)
{
  const int is_weak = lj_meta_fast(L, tabref(t->metatable), MM_mode) != NULL;
  const uint32_t stride = is_weak ? 1 : (uint32_t)(((t->hmask + 1) * U64x(00000000, 9e3779b9)) >> 32) | 1;
  Node *nodes = noderef(t->node), *node;
  uint32_t *tried;
  if (!rt_is_indexed(t) || !t->hmask) return NULL;
  tried = rt_index(t) + 2 * (t->hmask + 1);
  do {
    if (*tried > t->hmask) return NULL;
    node = nodes + (~((*tried)++ * stride) & t->hmask);
  } while (!tvisnil(&node->key));
  *index_entry(t, key) = (uint32_t)(node - nodes) + 1;
  node->key.u64 = key->u64;
  lj_gc_anybarriert(L, t);
  return &node->val;
}

/* A removed key stays in its node, and comes back there if it is set again. That must not depend on whether it has been
** collected meanwhile, or on what has taken its address. So a removed string is kept, and a removed object is forgotten
** before it is freed. Returns whether the table has such an object, and has been listed with the weak ones for that. */
int rt_keep_removed_keys(global_State *g, GCtab *t, int weak)
{
  const Node *node = noderef(t->node), *end = node + t->hmask + 1;
  int has_dying_key = 0;
  for (; node < end; node++) {
    if (!tvisnil(&node->val)) continue;
    if (tvisstr(&node->key)) strV(&node->key)->marked &= (uint8_t)~LJ_GC_WHITES;
    else if (!weak && tvisgcv(&node->key)) has_dying_key |= iswhite(gcV(&node->key));
  }
  if (!has_dying_key) return 0;
  t->marked &= (uint8_t)~LJ_GC_WEAK;
  setgcrefr(t->gclist, g->gc.weak);
  setgcref(g->gc.weak, obj2gco(t));
  return 1;
}

/* To be called when marking is over. */
void rt_forget_removed_objects(GCtab *t)
{
  Node *node = noderef(t->node), *end = node + t->hmask + 1;
  for (; node < end; node++) {
    /* A NaN equals no key, and the node does not count as free. */
    if (tvisnil(&node->val) && tvisgcv(&node->key) && !tvisstr(&node->key) && iswhite(gcV(&node->key)))
      setnanV(&node->key);
  }
}
