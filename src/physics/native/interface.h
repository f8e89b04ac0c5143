// The C interface to Box2D. It uses only Box2D's public API.
//
// The build translates each line of this folder that starts with `struct`, `class`, `using` or `API` into Rust, so
// both compilers check the same declaration. Such a declaration takes one line, and a signature may be wrapped.
#pragma once

#include <Box2D/Box2D.h>
#include <stdint.h>

#define API extern "C"

class b2Body;
class b2Contact;
class b2Fixture;
class b2Joint;
class b2Shape;
class b2World;
struct b2ContactEdge;
struct b2JointEdge;

// This one is glam's in Rust.
struct Vec2 { float x; float y; };

struct Pose { Vec2 position; float sin; float cos; };
struct Bounds { Vec2 corners[2]; };
/// The inertia is about the body's origin. 0 means that forces do not turn the body.
struct MassData { float mass; Vec2 centre; float inertia; };
/// `mask` has the categories to collide with. One positive group always collides, and one negative group never does.
struct Filter { uint16_t categories; uint16_t mask; int16_t group; };
struct Ray { Vec2 from; Vec2 to; float max_fraction; };
struct RayHit { Vec2 normal; float fraction; };

inline b2Vec2 to_b2(Vec2 vector) { return {vector.x, vector.y}; }
inline Vec2 from_b2(b2Vec2 vector) { return {vector.x, vector.y}; }
inline Bounds from_b2(const b2AABB& box) { return {{from_b2(box.lowerBound), from_b2(box.upperBound)}}; }
inline MassData from_b2(const b2MassData& data) { return {data.mass, from_b2(data.center), data.I}; }

inline b2Transform to_b2(const Pose& pose) {
    b2Transform transform;
    transform.p = to_b2(pose.position);
    transform.q.s = pose.sin;
    transform.q.c = pose.cos;
    return transform;
}
