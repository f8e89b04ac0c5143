// Contacts.
#include "interface.h"

/// The two fixtures, and which child of each.
struct Sides { b2Fixture* fixtures[2]; int32_t children[2]; };
struct Manifold { Vec2 normal; Vec2 points[2]; int32_t count; };

API Sides rt_contact_sides(b2Contact* contact) {
    return {{contact->GetFixtureA(), contact->GetFixtureB()}, {contact->GetChildIndexA(), contact->GetChildIndexB()}};
}

API Manifold rt_contact_manifold(b2Contact* contact) {
    Manifold manifold = {};
    manifold.count = contact->GetManifold()->pointCount;
    b2WorldManifold world;
    contact->GetWorldManifold(&world);
    // Box2D fills in only what there is.
    for (int32_t point = 0; point < manifold.count; point++) {
        manifold.normal = from_b2(world.normal);
        manifold.points[point] = from_b2(world.points[point]);
    }
    return manifold;
}

API bool rt_contact_is_touching(b2Contact* contact) { return contact->IsTouching(); }
API bool rt_contact_is_enabled(b2Contact* contact) { return contact->IsEnabled(); }
API void rt_contact_set_enabled(b2Contact* contact, bool is_enabled) { contact->SetEnabled(is_enabled); }
API float rt_contact_friction(b2Contact* contact) { return contact->GetFriction(); }
API void rt_contact_set_friction(b2Contact* contact, float friction) { contact->SetFriction(friction); }
API void rt_contact_reset_friction(b2Contact* contact) { contact->ResetFriction(); }
API float rt_contact_restitution(b2Contact* contact) { return contact->GetRestitution(); }
API void rt_contact_set_restitution(b2Contact* contact, float restitution) { contact->SetRestitution(restitution); }
API void rt_contact_reset_restitution(b2Contact* contact) { contact->ResetRestitution(); }
API float rt_contact_tangent_speed(b2Contact* contact) { return contact->GetTangentSpeed(); }
API void rt_contact_set_tangent_speed(b2Contact* contact, float speed) { contact->SetTangentSpeed(speed); }
API b2Contact* rt_contact_next(b2Contact* contact) { return contact->GetNext(); }
API b2ContactEdge* rt_contact_edge_next(b2ContactEdge* edge) { return edge->next; }
API b2Contact* rt_contact_edge_contact(b2ContactEdge* edge) { return edge->contact; }
