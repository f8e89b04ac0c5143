/* Breakpoints that leave the compiler on.
**
** The parser begins each line's statement with a mark: a jump to the next instruction, which compiles to nothing.
** Arming turns a mark into a trap. That sets a hook for one instruction, and the hook calls the debugger's handler. */

#include "additions.h"
#include "lauxlib.h"
#include "lj_bc.h"
#include "lj_debug.h"
#include "lj_dispatch.h"
#include "lj_frame.h"
#include "lj_gc.h"
#include "lj_state.h"
#include "lj_trace.h"

#define HANDLER "runtime.debugger"
#define OWN_CHUNK "=[runtime "

/* Whether the interpreter runs a failed ISTYPE again, where it does not go on to the next instruction. */
#if LJ_TARGET_X86ORX64
#define RETRIES_TRAP 0
#else
#define RETRIES_TRAP 1
#endif

global_State *rt_debugged;

/* Only the thread of the debugged state touches these. */
static int is_interrupt_wanted;
static struct Stop {
  /* The trap that was reached, which is a mark again until the hook runs. NULL for an interrupt. */
  BCIns *trap;
  BCLine line;
  /* The game's own. */
  lua_Hook hook;
  int mask, count;
} coming;

int rt_marks_chunk(lua_State *L, const char *name)
{
  return G(L) == rt_debugged && strncmp(name, OWN_CHUNK, strlen(OWN_CHUNK)) != 0;
}

static void call_handler(lua_State *L, lua_Debug *unused)
{
  const struct Stop stop = coming;
  global_State *g = G(L);
  int status;
  UNUSED(unused);
  if (stop.trap) {
    if (RETRIES_TRAP && cframe_Lpc(L) - 1 == stop.trap) return;
    *stop.trap = RT_TRAP(bc_a(*stop.trap));
  }
  lua_sethook(L, NULL, 0, 0);
  lua_getfield(L, LUA_REGISTRYINDEX, HANDLER);
  if (stop.trap) lua_pushinteger(L, stop.line); else lua_pushnil(L);
  /* The handler can be interrupted in turn, so that it can end an expression that runs for ever. */
  hook_leave(g);
  status = lua_pcall(L, 1, 0, 0);
  if (!lua_gethook(L)) lua_sethook(L, stop.hook, stop.mask, stop.count);
  if (status) lua_error(L);
  hook_enter(g);
}

/* No hook runs inside another one, or in a finaliser. */
static int can_stop(lua_State *L)
{
  return G(L) == rt_debugged && !hook_active(G(L)) && lua_gethook(L) != call_handler;
}

static void stop_at_next_instruction(lua_State *L, BCIns *trap, BCLine line)
{
  const struct Stop stop = {trap, line, lua_gethook(L), lua_gethookmask(L), lua_gethookcount(L)};
  coming = stop;
  lua_sethook(L, call_handler, LUA_MASKCOUNT, 1);
}

void rt_trap(lua_State *L)
{
  GCproto *proto = funcproto(curr_func(L));
  BCIns *trap = (BCIns *)cframe_Lpc(L) - (RETRIES_TRAP ? 0 : 1);
  if (can_stop(L)) stop_at_next_instruction(L, trap, lj_debug_line(proto, proto_bcpos(proto, trap)));
  /* Where it is run again, a trap that is passed over has to stay a mark. */
  else if (!RETRIES_TRAP) return;
  *trap = RT_MARK(bc_a(*trap));
}

/* For the profiler's callback, which cannot set a hook itself. */
void rt_interrupt(void)
{
  is_interrupt_wanted = 1;
}

void rt_after_sample(lua_State *L)
{
  if (G(L) != rt_debugged) return;
  if (is_interrupt_wanted && can_stop(L)) stop_at_next_instruction(L, NULL, 0);
  is_interrupt_wanted = 0;
}

/* LuaJIT forgets where in its innermost function a coroutine has failed, and so which locals that has. */
#define KEPT_FAILURES 16
static struct { lua_State *thread; const BCIns *at; } failures[KEPT_FAILURES];
static unsigned failure_count;

void rt_note_failure(lua_State *L)
{
  if (G(L) != rt_debugged || !L->cframe) return;
  failure_count++;
  failures[failure_count % KEPT_FAILURES].thread = L;
  failures[failure_count % KEPT_FAILURES].at = cframe_Lpc(L);
}

/* Either address may have been used again since, so the place has to lie in the function. */
const BCIns *rt_failed_at(lua_State *L, GCproto *proto)
{
  unsigned age;
  for (age = 0; G(L) == rt_debugged && age < KEPT_FAILURES; age++) {
    const unsigned index = (failure_count - age) % KEPT_FAILURES;
    const uintptr_t offset = (uintptr_t)failures[index].at - (uintptr_t)(proto_bc(proto) + 1);
    if (failures[index].thread == L) return offset < proto->sizebc * sizeof(BCIns) ? failures[index].at : NULL;
  }
  return NULL;
}

/* A jump that follows a test is part of that instruction. */
static int is_mark(const BCIns *at)
{
  return *at == RT_TRAP(bc_a(*at)) || (*at == RT_MARK(bc_a(*at)) && bc_op(at[-1]) > BC_ISF);
}

static GCproto *check_prototype(lua_State *L)
{
  luaL_argcheck(L, L->base < L->top && tvisproto(L->base), 1, "prototype expected");
  return protoV(L->base);
}

/* arm(prototype, lines) arms the marks on a set of lines, or with true all, and disarms the others. Line 0 is the trap
** that a chunk is born with. Compiled code knows nothing of this until it is flushed. */
static int arm(lua_State *L)
{
  GCproto *proto = check_prototype(L);
  BCPos position;
  for (position = 1; position < proto->sizebc; position++) {
    BCIns *at = proto_bc(proto) + position;
    if (is_mark(at)) {
      BCLine line = lj_debug_line(proto, position);
      if (lua_istable(L, 2)) lua_rawgeti(L, 2, line); else lua_pushboolean(L, line > 0 && lua_toboolean(L, 2));
      *at = lua_toboolean(L, -1) ? RT_TRAP(bc_a(*at)) : RT_MARK(bc_a(*at));
      lua_pop(L, 1);
    }
  }
  /* The compiler has given up on loops in which it kept meeting a trap. */
  if (!(proto->flags & PROTO_NOJIT)) lj_trace_reenableproto(proto);
  return 0;
}

/* statements(prototype) maps each line that has code to the line where its statement begins. */
static int statements(lua_State *L)
{
  GCproto *proto = check_prototype(L);
  BCLine start = 0;
  BCPos position;
  lua_newtable(L);
  for (position = 1; position < proto->sizebc; position++) {
    BCLine line = lj_debug_line(proto, position);
    int marked = is_mark(proto_bc(proto) + position);
    if (marked) start = line;
    lua_rawgeti(L, -1, line);
    if (start > 0 && (marked || (start < line && lua_isnil(L, -1)))) {
      lua_pushinteger(L, start);
      lua_rawseti(L, -3, line);
    }
    lua_pop(L, 1);
  }
  return 1;
}

/* Returns a list of the objects that are not collected yet and pass a test, the newest first. */
static int list_objects(lua_State *L, int (*passes)(lua_State *L, GCobj *object))
{
  GCobj *object;
  int count = 0;
  lua_newtable(L);
  for (object = gcref(G(L)->gc.root); object; object = gcnext(object)) {
    if (!isdead(G(L), object) && passes(L, object)) {
      setgcV(L, L->top++, object, ~object->gch.gct);
      lua_rawseti(L, -2, ++count);
    }
  }
  return 1;
}

/* The main thread counts as failed while its error is handled. */
static int has_failed(lua_State *L, GCobj *object)
{
  return object->gch.gct == ~LJ_TTHREAD && object->th.status > LUA_YIELD && &object->th != mainthread(G(L));
}

static int is_of_chunk(lua_State *L, GCobj *object)
{
  return object->gch.gct == ~LJ_TFUNC && isluafunc(&object->fn) &&
         proto_chunkname(funcproto(&object->fn)) == strV(L->base);
}

/* failedCoroutines() lists those that an error has ended. */
static int failed_coroutines(lua_State *L)
{
  return list_objects(L, has_failed);
}

/* closures(chunkName) lists the functions from the chunks of that name. */
static int closures(lua_State *L)
{
  luaL_checktype(L, 1, LUA_TSTRING);
  return list_objects(L, is_of_chunk);
}

/* Takes the handler, and returns the functions above. What is compiled from now on has marks. */
int rt_open_traps(lua_State *L)
{
  static const luaL_Reg functions[] = {
    {"arm", arm}, {"statements", statements}, {"failedCoroutines", failed_coroutines}, {"closures", closures},
    {NULL, NULL},
  };
  lua_setfield(L, LUA_REGISTRYINDEX, HANDLER);
  rt_debugged = G(L);
  lua_newtable(L);
  luaL_register(L, NULL, functions);
  return 1;
}

void rt_close_traps(void)
{
  rt_debugged = NULL;
}
