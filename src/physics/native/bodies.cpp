// Bodies and their fixtures.
#include "interface.h"

static_assert(b2_staticBody == 0 && b2_kinematicBody == 1 && b2_dynamicBody == 2, "the order of BodyType");

API b2Body* rt_body_new(b2World* world, Vec2 position) {
    b2BodyDef definition;
    definition.position = to_b2(position);
    return world->CreateBody(&definition);
}

API Pose rt_body_pose(b2Body* body) {
    const b2Transform& transform = body->GetTransform();
    return {from_b2(transform.p), transform.q.s, transform.q.c};
}

API MassData rt_body_mass_data(b2Body* body) {
    b2MassData data;
    body->GetMassData(&data);
    return from_b2(data);
}

API void rt_body_set_mass_data(b2Body* body, const MassData& data) {
    b2MassData converted = {data.mass, to_b2(data.centre), data.inertia};
    body->SetMassData(&converted);
}

API Vec2 rt_body_velocity_at(b2Body* body, const Vec2& point) {
    return from_b2(body->GetLinearVelocityFromWorldPoint(to_b2(point)));
}

API void rt_body_apply_force(b2Body* body, const Vec2& force, const Vec2& point, bool wake) {
    body->ApplyForce(to_b2(force), to_b2(point), wake);
}

API void rt_body_apply_impulse(b2Body* body, const Vec2& impulse, const Vec2& point, bool wake) {
    body->ApplyLinearImpulse(to_b2(impulse), to_b2(point), wake);
}

API void rt_body_apply_angular_impulse(b2Body* body, float impulse, bool wake) {
    body->ApplyAngularImpulse(impulse, wake);
}

API void rt_body_apply_torque(b2Body* body, float torque, bool wake) { body->ApplyTorque(torque, wake); }
API void rt_body_free(b2Body* body) { body->GetWorld()->DestroyBody(body); }
API void* rt_body_user_data(b2Body* body) { return body->GetUserData(); }
API void rt_body_set_user_data(b2Body* body, void* data) { body->SetUserData(data); }
API int32_t rt_body_type(b2Body* body) { return body->GetType(); }
API void rt_body_set_type(b2Body* body, int32_t index) { body->SetType(static_cast<b2BodyType>(index)); }
API void rt_body_place(b2Body* body, const Vec2& position, float angle) { body->SetTransform(to_b2(position), angle); }
API float rt_body_angle(b2Body* body) { return body->GetAngle(); }
API Vec2 rt_body_world_centre(b2Body* body) { return from_b2(body->GetWorldCenter()); }
API Vec2 rt_body_local_centre(b2Body* body) { return from_b2(body->GetLocalCenter()); }
API Vec2 rt_body_velocity(b2Body* body) { return from_b2(body->GetLinearVelocity()); }
API void rt_body_set_velocity(b2Body* body, const Vec2& velocity) { body->SetLinearVelocity(to_b2(velocity)); }
API float rt_body_angular_velocity(b2Body* body) { return body->GetAngularVelocity(); }
API void rt_body_set_angular_velocity(b2Body* body, float velocity) { body->SetAngularVelocity(velocity); }
API float rt_body_linear_damping(b2Body* body) { return body->GetLinearDamping(); }
API void rt_body_set_linear_damping(b2Body* body, float damping) { body->SetLinearDamping(damping); }
API float rt_body_angular_damping(b2Body* body) { return body->GetAngularDamping(); }
API void rt_body_set_angular_damping(b2Body* body, float damping) { body->SetAngularDamping(damping); }
API float rt_body_gravity_scale(b2Body* body) { return body->GetGravityScale(); }
API void rt_body_set_gravity_scale(b2Body* body, float scale) { body->SetGravityScale(scale); }
API bool rt_body_is_bullet(b2Body* body) { return body->IsBullet(); }
API void rt_body_set_bullet(b2Body* body, bool is_bullet) { body->SetBullet(is_bullet); }
API bool rt_body_is_awake(b2Body* body) { return body->IsAwake(); }
API void rt_body_set_awake(b2Body* body, bool is_awake) { body->SetAwake(is_awake); }
API bool rt_body_is_sleeping_allowed(b2Body* body) { return body->IsSleepingAllowed(); }
API void rt_body_set_sleeping_allowed(b2Body* body, bool allowed) { body->SetSleepingAllowed(allowed); }
API bool rt_body_is_active(b2Body* body) { return body->IsActive(); }
API void rt_body_set_active(b2Body* body, bool is_active) { body->SetActive(is_active); }
API bool rt_body_has_fixed_rotation(b2Body* body) { return body->IsFixedRotation(); }
API void rt_body_set_fixed_rotation(b2Body* body, bool is_fixed) { body->SetFixedRotation(is_fixed); }
API void rt_body_reset_mass_data(b2Body* body) { body->ResetMassData(); }
API b2Body* rt_body_next(b2Body* body) { return body->GetNext(); }
API b2Fixture* rt_body_first_fixture(b2Body* body) { return body->GetFixtureList(); }
API b2JointEdge* rt_body_first_joint_edge(b2Body* body) { return body->GetJointList(); }
API b2ContactEdge* rt_body_first_contact_edge(b2Body* body) { return body->GetContactList(); }

API Filter rt_fixture_filter(b2Fixture* fixture) {
    const b2Filter& filter = fixture->GetFilterData();
    return {filter.categoryBits, filter.maskBits, filter.groupIndex};
}

API void rt_fixture_set_filter(b2Fixture* fixture, const Filter& filter) {
    b2Filter converted;
    converted.categoryBits = filter.categories;
    converted.maskBits = filter.mask;
    converted.groupIndex = filter.group;
    fixture->SetFilterData(converted);
}

API b2Fixture* rt_fixture_new(b2Body* body, b2Shape* shape, float density) {
    return body->CreateFixture(shape, density);
}

API void rt_fixture_free(b2Fixture* fixture) { fixture->GetBody()->DestroyFixture(fixture); }
API void* rt_fixture_user_data(b2Fixture* fixture) { return fixture->GetUserData(); }
API void rt_fixture_set_user_data(b2Fixture* fixture, void* data) { fixture->SetUserData(data); }
API float rt_fixture_friction(b2Fixture* fixture) { return fixture->GetFriction(); }
API void rt_fixture_set_friction(b2Fixture* fixture, float friction) { fixture->SetFriction(friction); }
API float rt_fixture_restitution(b2Fixture* fixture) { return fixture->GetRestitution(); }
API void rt_fixture_set_restitution(b2Fixture* fixture, float restitution) { fixture->SetRestitution(restitution); }
API float rt_fixture_density(b2Fixture* fixture) { return fixture->GetDensity(); }
API void rt_fixture_set_density(b2Fixture* fixture, float density) { fixture->SetDensity(density); }
API bool rt_fixture_is_sensor(b2Fixture* fixture) { return fixture->IsSensor(); }
API void rt_fixture_set_sensor(b2Fixture* fixture, bool is_sensor) { fixture->SetSensor(is_sensor); }
API Bounds rt_fixture_bounds(b2Fixture* fixture, int32_t child) { return from_b2(fixture->GetAABB(child)); }
API b2Body* rt_fixture_body(b2Fixture* fixture) { return fixture->GetBody(); }
API b2Shape* rt_fixture_shape(b2Fixture* fixture) { return fixture->GetShape(); }
API b2Fixture* rt_fixture_next(b2Fixture* fixture) { return fixture->GetNext(); }
