// Worlds, their steps and their searches.
#include "interface.h"

using OnContact = void (*)(void* context, b2Contact* contact);
using OnSolved = void (*)(void* context, b2Contact* contact, const Vec2* impulses, int32_t count);
using OnPair = bool (*)(void* context, b2Fixture* a, b2Fixture* b);
using OnFixture = void (*)(void* context, b2Fixture* fixture);
using OnHit = void (*)(void* context, b2Fixture* fixture, Vec2 point, RayHit hit);

namespace {

class Reporter final : public b2ContactListener, public b2ContactFilter {
public:
    void* context;
    OnContact begin, end, pre_solve;
    OnSolved post_solve;
    OnPair should_collide;

    void BeginContact(b2Contact* contact) override { begin(context, contact); }
    void EndContact(b2Contact* contact) override { end(context, contact); }
    void PreSolve(b2Contact* contact, const b2Manifold*) override { pre_solve(context, contact); }
    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override { return should_collide(context, a, b); }

    void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override {
        Vec2 impulses[b2_maxManifoldPoints] = {};
        for (int32_t point = 0; point < impulse->count; point++) {
            impulses[point] = {impulse->normalImpulses[point], impulse->tangentImpulses[point]};
        }
        post_solve(context, contact, impulses, impulse->count);
    }
};

class BoxSearch final : public b2QueryCallback {
public:
    void* context;
    OnFixture found;

    bool ReportFixture(b2Fixture* fixture) override {
        found(context, fixture);
        return true;
    }
};

class RaySearch final : public b2RayCastCallback {
public:
    void* context;
    OnHit found;

    float ReportFixture(b2Fixture* fixture, const b2Vec2& point, const b2Vec2& normal, float fraction) override {
        found(context, fixture, from_b2(point), {from_b2(normal), fraction});
        return 1;
    }
};

}  // namespace

API b2World* rt_world_new(Vec2 gravity) { return new b2World(to_b2(gravity)); }
API void rt_world_free(b2World* world) { delete world; }
API Vec2 rt_world_gravity(b2World* world) { return from_b2(world->GetGravity()); }
API void rt_world_set_gravity(b2World* world, const Vec2& gravity) { world->SetGravity(to_b2(gravity)); }
API bool rt_world_is_sleeping_allowed(b2World* world) { return world->GetAllowSleeping(); }
API void rt_world_set_sleeping_allowed(b2World* world, bool allowed) { world->SetAllowSleeping(allowed); }
API void rt_world_shift_origin(b2World* world, const Vec2& origin) { world->ShiftOrigin(to_b2(origin)); }
API int32_t rt_world_body_count(b2World* world) { return world->GetBodyCount(); }
API int32_t rt_world_joint_count(b2World* world) { return world->GetJointCount(); }
API int32_t rt_world_contact_count(b2World* world) { return world->GetContactCount(); }
API b2Body* rt_world_first_body(b2World* world) { return world->GetBodyList(); }
API b2Joint* rt_world_first_joint(b2World* world) { return world->GetJointList(); }
API b2Contact* rt_world_first_contact(b2World* world) { return world->GetContactList(); }

/// Reports to the callbacks while the step lasts, and to no one afterwards.
API void rt_world_step(b2World* world, float seconds, int32_t velocity_iterations, int32_t position_iterations,
                       void* context, OnContact begin, OnContact end, OnContact pre_solve, OnSolved post_solve,
                       OnPair should_collide) {
    Reporter reporter;
    reporter.context = context;
    reporter.begin = begin;
    reporter.end = end;
    reporter.pre_solve = pre_solve;
    reporter.post_solve = post_solve;
    reporter.should_collide = should_collide;
    world->SetContactListener(&reporter);
    world->SetContactFilter(&reporter);
    world->Step(seconds, velocity_iterations, position_iterations);
    world->SetContactListener(nullptr);
    world->SetContactFilter(nullptr);
}

API void rt_world_query(b2World* world, Vec2 lower, Vec2 upper, void* context, OnFixture found) {
    BoxSearch search;
    search.context = context;
    search.found = found;
    world->QueryAABB(&search, {to_b2(lower), to_b2(upper)});
}

API void rt_world_ray_cast(b2World* world, Vec2 from, Vec2 to, void* context, OnHit found) {
    RaySearch search;
    search.context = context;
    search.found = found;
    world->RayCast(&search, to_b2(from), to_b2(to));
}
