// Shapes. A function that names a kind of shape must be given that kind.
#include <vector>

#include "interface.h"

struct Polygon { Vec2 centroid; Vec2 vertices[8]; Vec2 normals[8]; int32_t count; };
/// The distance between two shapes, and the nearest point of each.
struct Gap { float distance; Vec2 points[2]; };

static_assert(b2_maxPolygonVertices == 8, "the room in Polygon");
static_assert(b2Shape::e_circle == 0 && b2Shape::e_edge == 1 && b2Shape::e_polygon == 2 && b2Shape::e_chain == 3,
              "the order of ShapeKind");

static b2CircleShape* circle(b2Shape* shape) { return static_cast<b2CircleShape*>(shape); }
static b2EdgeShape* edge(b2Shape* shape) { return static_cast<b2EdgeShape*>(shape); }
static b2PolygonShape* polygon(b2Shape* shape) { return static_cast<b2PolygonShape*>(shape); }
static b2ChainShape* chain(b2Shape* shape) { return static_cast<b2ChainShape*>(shape); }

static b2Vec2& neighbour(b2Shape* shape, bool is_next) {
    if (shape->GetType() == b2Shape::e_edge) return is_next ? edge(shape)->m_vertex3 : edge(shape)->m_vertex0;
    return is_next ? chain(shape)->m_nextVertex : chain(shape)->m_prevVertex;
}

static bool& has_neighbour(b2Shape* shape, bool is_next) {
    if (shape->GetType() == b2Shape::e_edge) return is_next ? edge(shape)->m_hasVertex3 : edge(shape)->m_hasVertex0;
    return is_next ? chain(shape)->m_hasNextVertex : chain(shape)->m_hasPrevVertex;
}

API b2Shape* rt_circle_new(Vec2 centre, float radius) {
    auto shape = new b2CircleShape;
    shape->m_p = to_b2(centre);
    shape->m_radius = radius;
    return shape;
}

API b2Shape* rt_edge_new(Vec2 from, Vec2 to) {
    auto shape = new b2EdgeShape;
    shape->Set(to_b2(from), to_b2(to));
    return shape;
}

API b2Shape* rt_polygon_new(const Polygon& outline) {
    auto shape = new b2PolygonShape;
    shape->m_centroid = to_b2(outline.centroid);
    shape->m_count = outline.count;
    for (int32_t index = 0; index < b2_maxPolygonVertices; index++) {
        shape->m_vertices[index] = to_b2(outline.vertices[index]);
        shape->m_normals[index] = to_b2(outline.normals[index]);
    }
    return shape;
}

API b2Shape* rt_chain_new(const Vec2* vertices, int32_t count) {
    std::vector<b2Vec2> converted(count);
    for (int32_t index = 0; index < count; index++) converted[index] = to_b2(vertices[index]);
    auto shape = new b2ChainShape;
    shape->CreateChain(converted.data(), count);
    return shape;
}

API b2Shape* rt_chain_new_edge(b2Shape* shape, int32_t child) {
    auto part = new b2EdgeShape;
    chain(shape)->GetChildEdge(part, child);
    return part;
}

API b2Shape* rt_shape_new_copy(b2Shape* shape) {
    if (shape->GetType() == b2Shape::e_circle) return new b2CircleShape(*circle(shape));
    if (shape->GetType() == b2Shape::e_edge) return new b2EdgeShape(*edge(shape));
    if (shape->GetType() == b2Shape::e_polygon) return new b2PolygonShape(*polygon(shape));
    auto copy = new b2ChainShape;
    copy->CreateChain(chain(shape)->m_vertices, chain(shape)->m_count);
    for (bool is_next : {false, true}) {
        neighbour(copy, is_next) = neighbour(shape, is_next);
        has_neighbour(copy, is_next) = has_neighbour(shape, is_next);
    }
    return copy;
}

API void rt_shape_free(b2Shape* shape) { delete shape; }
API int32_t rt_shape_type(b2Shape* shape) { return shape->GetType(); }
API int32_t rt_shape_child_count(b2Shape* shape) { return shape->GetChildCount(); }
API float rt_shape_radius(b2Shape* shape) { return shape->m_radius; }
API void rt_circle_set_radius(b2Shape* shape, float radius) { shape->m_radius = radius; }
API Vec2 rt_circle_centre(b2Shape* shape) { return from_b2(circle(shape)->m_p); }
API void rt_circle_set_centre(b2Shape* shape, Vec2 centre) { circle(shape)->m_p = to_b2(centre); }
API Vec2 rt_edge_start(b2Shape* shape) { return from_b2(edge(shape)->m_vertex1); }
API Vec2 rt_edge_end(b2Shape* shape) { return from_b2(edge(shape)->m_vertex2); }
API bool rt_polygon_is_convex(b2Shape* shape) { return polygon(shape)->Validate(); }
API int32_t rt_polygon_vertex_count(b2Shape* shape) { return polygon(shape)->GetVertexCount(); }
API Vec2 rt_polygon_vertex(b2Shape* shape, int32_t index) { return from_b2(polygon(shape)->GetVertex(index)); }
API int32_t rt_chain_vertex_count(b2Shape* shape) { return chain(shape)->m_count; }
API Vec2 rt_chain_vertex(b2Shape* shape, int32_t index) { return from_b2(chain(shape)->m_vertices[index]); }

// These three take an edge or a chain.
API bool rt_line_has_neighbour(b2Shape* shape, bool is_next) { return has_neighbour(shape, is_next); }
API Vec2 rt_line_neighbour(b2Shape* shape, bool is_next) { return from_b2(neighbour(shape, is_next)); }

API void rt_line_set_neighbour(b2Shape* shape, bool is_next, bool is_present, Vec2 vertex) {
    has_neighbour(shape, is_next) = is_present;
    if (is_present) neighbour(shape, is_next) = to_b2(vertex);
}

API bool rt_shape_contains(b2Shape* shape, const Pose& pose, const Vec2& point) {
    return shape->TestPoint(to_b2(pose), to_b2(point));
}

API MassData rt_shape_mass_data(b2Shape* shape, float density) {
    b2MassData data;
    shape->ComputeMass(&data, density);
    return from_b2(data);
}

API Bounds rt_shape_bounds(b2Shape* shape, const Pose& pose, int32_t child) {
    b2AABB box;
    shape->ComputeAABB(&box, to_b2(pose), child);
    return from_b2(box);
}

API bool rt_shape_ray_cast(b2Shape* shape, const Ray& ray, const Pose& pose, int32_t child, RayHit& hit) {
    b2RayCastOutput output;
    if (!shape->RayCast(&output, {to_b2(ray.from), to_b2(ray.to), ray.max_fraction}, to_b2(pose), child)) return false;
    hit = {from_b2(output.normal), output.fraction};
    return true;
}

/// Of a chain, only the first edge counts.
API Gap rt_shape_gap(b2Shape* a, const Pose& pose_a, b2Shape* b, const Pose& pose_b) {
    b2DistanceInput input;
    input.proxyA.Set(a, 0);
    input.proxyB.Set(b, 0);
    input.transformA = to_b2(pose_a);
    input.transformB = to_b2(pose_b);
    input.useRadii = true;
    b2SimplexCache cache = {};
    b2DistanceOutput output;
    b2Distance(&output, &cache, &input);
    return {output.distance, {from_b2(output.pointA), from_b2(output.pointB)}};
}
