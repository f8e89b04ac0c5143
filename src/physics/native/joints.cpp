// Making joints, and what all of them share. What is not set here keeps Box2D's default.
#include "interface.h"

struct JointBodies { b2Body* a; b2Body* b; bool collide; };
/// Each in its body's own coordinates.
struct Anchors { Vec2 on_a; Vec2 on_b; };

static b2Joint* create(b2JointDef& definition, const JointBodies& bodies) {
    definition.bodyA = bodies.a;
    definition.bodyB = bodies.b;
    definition.collideConnected = bodies.collide;
    return bodies.a->GetWorld()->CreateJoint(&definition);
}

template <class Definition>
static b2Joint* create(Definition& definition, const JointBodies& bodies, const Anchors& anchors) {
    definition.localAnchorA = to_b2(anchors.on_a);
    definition.localAnchorB = to_b2(anchors.on_b);
    return create(definition, bodies);
}

API b2Joint* rt_distance_new(const JointBodies& bodies, const Anchors& anchors, float length) {
    b2DistanceJointDef definition;
    definition.length = length;
    return create(definition, bodies, anchors);
}

API b2Joint* rt_friction_new(const JointBodies& bodies, const Anchors& anchors) {
    b2FrictionJointDef definition;
    return create(definition, bodies, anchors);
}

API b2Joint* rt_gear_new(const JointBodies& bodies, b2Joint* first, b2Joint* second, float ratio) {
    b2GearJointDef definition;
    definition.joint1 = first;
    definition.joint2 = second;
    definition.ratio = ratio;
    return create(definition, bodies);
}

API b2Joint* rt_motor_new(const JointBodies& bodies, Vec2 offset, float angle, float correction_factor) {
    b2MotorJointDef definition;
    definition.linearOffset = to_b2(offset);
    definition.angularOffset = angle;
    definition.correctionFactor = correction_factor;
    return create(definition, bodies);
}

API b2Joint* rt_mouse_new(const JointBodies& bodies, Vec2 target, float max_force) {
    b2MouseJointDef definition;
    definition.target = to_b2(target);
    definition.maxForce = max_force;
    return create(definition, bodies);
}

/// As in LÖVE, it starts with limits of 0 and 100 metres.
API b2Joint* rt_prismatic_new(const JointBodies& bodies, const Anchors& anchors, Vec2 axis, float angle) {
    b2PrismaticJointDef definition;
    definition.localAxisA = to_b2(axis);
    definition.referenceAngle = angle;
    definition.enableLimit = true;
    definition.upperTranslation = 100;
    return create(definition, bodies, anchors);
}

API b2Joint* rt_pulley_new(const JointBodies& bodies, const Anchors& anchors, Vec2 over_a, Vec2 over_b, float length_a,
                           float length_b, float ratio) {
    b2PulleyJointDef definition;
    definition.groundAnchorA = to_b2(over_a);
    definition.groundAnchorB = to_b2(over_b);
    definition.lengthA = length_a;
    definition.lengthB = length_b;
    definition.ratio = ratio;
    return create(definition, bodies, anchors);
}

API b2Joint* rt_revolute_new(const JointBodies& bodies, const Anchors& anchors, float angle) {
    b2RevoluteJointDef definition;
    definition.referenceAngle = angle;
    return create(definition, bodies, anchors);
}

API b2Joint* rt_rope_new(const JointBodies& bodies, const Anchors& anchors, float max_length) {
    b2RopeJointDef definition;
    definition.maxLength = max_length;
    return create(definition, bodies, anchors);
}

API b2Joint* rt_weld_new(const JointBodies& bodies, const Anchors& anchors, float angle) {
    b2WeldJointDef definition;
    definition.referenceAngle = angle;
    return create(definition, bodies, anchors);
}

API b2Joint* rt_wheel_new(const JointBodies& bodies, const Anchors& anchors, Vec2 axis) {
    b2WheelJointDef definition;
    definition.localAxisA = to_b2(axis);
    return create(definition, bodies, anchors);
}

API void rt_joint_free(b2Joint* joint) { joint->GetBodyA()->GetWorld()->DestroyJoint(joint); }
API void* rt_joint_user_data(b2Joint* joint) { return joint->GetUserData(); }
API void rt_joint_set_user_data(b2Joint* joint, void* data) { joint->SetUserData(data); }
API Vec2 rt_joint_anchor_a(b2Joint* joint) { return from_b2(joint->GetAnchorA()); }
API Vec2 rt_joint_anchor_b(b2Joint* joint) { return from_b2(joint->GetAnchorB()); }
API Vec2 rt_joint_reaction_force(b2Joint* joint, float rate) { return from_b2(joint->GetReactionForce(rate)); }
API float rt_joint_reaction_torque(b2Joint* joint, float rate) { return joint->GetReactionTorque(rate); }
API bool rt_joint_bodies_collide(b2Joint* joint) { return joint->GetCollideConnected(); }
API b2Body* rt_joint_body_a(b2Joint* joint) { return joint->GetBodyA(); }
API b2Body* rt_joint_body_b(b2Joint* joint) { return joint->GetBodyB(); }
API b2Joint* rt_joint_next(b2Joint* joint) { return joint->GetNext(); }
API b2JointEdge* rt_joint_edge_next(b2JointEdge* edge) { return edge->next; }
API b2Joint* rt_joint_edge_joint(b2JointEdge* edge) { return edge->joint; }
