/* Stands in for LuaJIT's calls into C and back, which need machine code. It is part of the amalgamation.
** Only a few functions of libc can be called, with which libraries in plain Lua handle memory and strings.
*/

#include <stdlib.h>
#include <string.h>

#include "lj_ccall.h"
#include "lj_ccallback.h"
#include "lj_cconv.h"
#include "lj_cdata.h"
#include "lj_clib.h"

#define NO_CALLS "C libraries cannot be called in a browser or on the portable interpreter"
#define MAX_ARGUMENTS 3

/* Each has a name, a number of arguments, and the call. Arguments and results are integers or pointers. */
#define FUNCTIONS(_) \
  _(abs, 1, abs((int)a[0])) \
  _(malloc, 1, malloc(a[0])) \
  _(calloc, 2, calloc(a[0], a[1])) \
  _(realloc, 2, realloc((void *)a[0], a[1])) \
  _(free, 1, (free((void *)a[0]), 0)) \
  _(memcpy, 3, memmove((void *)a[0], (void *)a[1], a[2])) \
  _(memmove, 3, memmove((void *)a[0], (void *)a[1], a[2])) \
  _(memset, 3, memset((void *)a[0], (int)a[1], a[2])) \
  _(memcmp, 3, memcmp((void *)a[0], (void *)a[1], a[2])) \
  _(memchr, 3, memchr((void *)a[0], (int)a[1], a[2])) \
  _(strlen, 1, strlen((char *)a[0])) \
  _(strcmp, 2, strcmp((char *)a[0], (char *)a[1])) \
  _(strncmp, 3, strncmp((char *)a[0], (char *)a[1], a[2])) \
  _(strchr, 2, strchr((char *)a[0], (int)a[1])) \
  _(strstr, 2, strstr((char *)a[0], (char *)a[1])) \
  _(strcpy, 2, strcpy((char *)a[0], (char *)a[1])) \
  _(strncpy, 3, strncpy((char *)a[0], (char *)a[1], a[2]))

#define DEFINE(name, count, call) static intptr_t call_##name(const intptr_t *a) { return (intptr_t)(call); }
#define LIST(name, count, call) {#name, count, call_##name},

FUNCTIONS(DEFINE)

/* To Lua, the address of a function is that of its entry here. */
static const struct Callable {
  const char *name;
  int count;
  intptr_t (*call)(const intptr_t *arguments);
} callables[] = {FUNCTIONS(LIST) {NULL, 0, NULL}};

#define CLIB_DEFHANDLE NULL

LJ_NORET static void clib_error(lua_State *L, const char *format, const char *name)
{
  lj_err_callermsg(L, lj_strfmt_pushf(L, format, name, NO_CALLS));
}

static void *clib_loadlib(lua_State *L, const char *name, int global)
{
  clib_error(L, "cannot load '%s': %s", name);
}

#define clib_unloadlib(library) UNUSED(library)

static void *clib_getsym(CLibrary *library, const char *name)
{
  const struct Callable *callable = callables;
  while (callable->name && strcmp(callable->name, name) != 0) callable++;
  return callable->name ? (void *)callable : NULL;
}

static int is_word(const CType *type)
{
  return ctype_isptr(type->info) || (ctype_isinteger(type->info) && type->size <= 8);
}

/* Converts the arguments as the game has declared them. */
static void read_arguments(CTState *cts, const CType *function, const struct Callable *callable, intptr_t *arguments)
{
  lua_State *L = cts->L;
  CTypeID next = function->sib;
  int count = 0;
  while (next) {
    const CType *field = ctype_get(cts, next);
    CType *type;
    uint64_t word = 0;
    next = field->sib;
    if (!ctype_isfield(field->info)) continue;
    type = ctype_rawchild(cts, (CType *)field);
    if (count == callable->count || !is_word(type)) clib_error(L, "wrong declaration of '%s'", callable->name);
    if (L->base + 1 + count >= L->top) lj_err_caller(L, LJ_ERR_FFI_NUMARG);
    lj_cconv_ct_tv(cts, type, (uint8_t *)&word, L->base + 1 + count, CCF_ARG(count + 1));
    arguments[count++] = (intptr_t)word;
  }
  if (count != callable->count) clib_error(L, "wrong declaration of '%s'", callable->name);
  if (L->base + 1 + count != L->top) lj_err_caller(L, LJ_ERR_FFI_NUMARG);
}

/* Returns the number of results, or -1 if `cd` is no function. */
int lj_ccall_func(lua_State *L, GCcdata *cd)
{
  CTState *cts = ctype_cts(L);
  CType *function = ctype_raw(cts, cd->ctypeid), *result_type;
  const struct Callable *callable = callables;
  intptr_t arguments[MAX_ARGUMENTS];
  CTypeID result_id;
  int64_t result;
  if (ctype_isptr(function->info)) function = ctype_rawchild(cts, function);
  if (!ctype_isfunc(function->info)) return -1;
  while (callable->name && callable != *(void **)cdataptr(cd)) callable++;
  if (!callable->name) lj_err_callermsg(L, NO_CALLS);
  result_id = ctype_cid(function->info);
  read_arguments(cts, function, callable, arguments);
  result_type = ctype_raw(cts, result_id);
  if (!ctype_isvoid(result_type->info) && !is_word(result_type))
    clib_error(L, "wrong declaration of '%s'", callable->name);
  result = callable->call(arguments);
  if (ctype_isvoid(result_type->info)) return 0;
  if (lj_cconv_tv_ct(cts, result_type, 0, L->top - 1, (uint8_t *)&result)) lj_gc_check(L);
  return 1;
}

/* For the interpreter, which has no `ctype_cts`. */
LJ_FUNCA GCcdata *lj_vm_new_reference(lua_State *L, void *address, CTypeID id)
{
  return lj_cdata_newref(ctype_cts(L), address, id);
}

void *lj_ccallback_new(CTState *cts, CType *ct, GCfunc *fn)
{
  if (!ctype_isptr(ct->info) || !ctype_isfunc(ctype_rawchild(cts, ct)->info)) return NULL;
  lj_err_callermsg(cts->L, "cannot make a callback: " NO_CALLS);
}

/* No callback exists to find or to free. */
MSize lj_ccallback_ptr2slot(CTState *cts, void *p) { return ~0u; }
void lj_ccallback_mcode_free(CTState *cts) {}
