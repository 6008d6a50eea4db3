// Lines, planes and boxes.
#include "library/declare.h"

#include "types/geometry.h"

#ifndef LISTING
static cy_vector project(cy_vector v, cy_vector onto) {
    double squared = cy_vector_dot(onto, onto);
    return squared > CY_TINY ? cy_vector_scale(onto, cy_vector_dot(v, onto) / squared) : cy_vector_splat(0);
}

// Takes away the part of `v` along the normal, this many times.
static cy_vector flatten(cy_vector v, cy_vector normal, double times) {
    return cy_vector_along(v, project(v, normal), -times);
}

static cy_vector nearest_on_line(cy_vector point, cy_vector origin, cy_vector direction) {
    return cy_vector_add(origin, project(cy_vector_subtract(point, origin), direction));
}

static cy_vector nearest_on_segment(cy_vector point, cy_vector start, cy_vector end) {
    cy_vector segment = cy_vector_subtract(end, start);
    double along = cy_vector_dot(cy_vector_subtract(point, start), segment);
    return along <= 0 ? start
                      : cy_vector_along(start, segment, fmin(along / cy_vector_dot(segment, segment), 1));
}

static cy_plane plane_through(cy_vector point, cy_vector normal) {
    cy_vector unit = cy_vector_normal(normal, CY_TINY);
    return (cy_plane){unit, cy_vector_dot(point, unit)};
}

static bool cross_plane(cy_vector start, cy_vector end, cy_plane plane, float *t, cy_vector *point) {
    double closing = cy_vector_dot(cy_vector_subtract(end, start), plane.normal);
    double along = closing == 0 ? -1 : (plane.w - cy_vector_dot(start, plane.normal)) / closing;
    bool crosses = along >= 0 && along <= 1;
    *t = (float)along;
    *point = crosses ? cy_vector_lerp(start, end, along) : cy_vector_splat(0);
    return crosses;
}

static bool is_in_box(cy_vector offset, cy_vector extent) {
    return fabs(offset.x) <= extent.x && fabs(offset.y) <= extent.y && fabs(offset.z) <= extent.z;
}

// The hull's corner after `from`: no point lies to the left of the edge, seen along the normal.
static cy_vector next_corner(const cy_array *points, cy_vector normal, cy_vector from) {
    cy_vector best = from, edge = {0};
    for (int32_t i = 0; i < points->count; i++) {
        cy_vector point = ((const cy_vector *)points->items)[i],
                  to = flatten(cy_vector_subtract(point, from), normal, 1);
        double side = cy_vector_dot(cy_vector_cross(edge, to), normal);
        if (side < -CY_TINY || (side <= CY_TINY && cy_vector_length(to) > cy_vector_length(edge))) {
            best = point;
            edge = to;
        }
    }
    return best;
}

// The box, in the space of `turn`, around at least one point.
static cy_box box_around(const cy_array *points, cy_quat turn) {
    cy_box box = {cy_vector_splat(INFINITY), cy_vector_splat(-INFINITY), true};
    for (int32_t i = 0; i < points->count; i++) {
        cy_vector p = cy_quat_rotate(cy_quat_inverse(turn), ((const cy_vector *)points->items)[i]);
        box.min = (cy_vector){fmin(box.min.x, p.x), fmin(box.min.y, p.y), fmin(box.min.z, p.z)};
        box.max = (cy_vector){fmax(box.max.x, p.x), fmax(box.max.y, p.y), fmax(box.max.z, p.z)};
    }
    return box;
}

// The smallest rectangle has a side along an edge of the hull. Its size is given as a scale.
static cy_transform smallest_rectangle(const cy_array *points, cy_vector normal) {
    cy_transform best = {.rotation.w = 1};
    if (!points->count)
        return best;
    const cy_vector *items = points->items;
    // Whichever point is furthest from any other is a corner.
    cy_vector start = items[0], edge = {0};
    for (int32_t i = 1; i < points->count; i++) {
        cy_vector to = flatten(cy_vector_subtract(items[i], items[0]), normal, 1);
        if (cy_vector_length(to) > cy_vector_length(edge)) {
            start = items[i];
            edge = to;
        }
    }
    cy_vector from = start;
    for (int32_t i = 0; i < points->count && (!i || !cy_vector_is_near(from, start, 0)); i++) {
        cy_vector to = next_corner(points, normal, from),
                  x = cy_vector_normal(flatten(cy_vector_subtract(to, from), normal, 1), 0);
        cy_quat turn = cy_quat_from_rotator(cy_rotator_from_axes(x, cy_vector_cross(normal, x), normal));
        cy_box box = box_around(points, turn);
        cy_vector size = cy_vector_subtract(box.max, box.min);
        if (!i || size.x * size.y < best.scale.x * best.scale.y - CY_TINY)
            best = (cy_transform){turn, cy_quat_rotate(turn, cy_vector_lerp(box.min, box.max, 0.5)), size};
        from = to;
    }
    return best;
}

typedef struct bounds { // BoxSphereBounds
    cy_vector origin, extent;
    double radius;
} bounds;
#endif

PURE(Vector, ProjectVectorOnToVector, (Vector V, Vector Target), "The part of V that lies along Target.",
     project(V, Target))
PURE(Vector, ProjectOnTo, (Vector X, Vector Y), "The part of X that lies along Y.", project(X, Y))
PURE(Vector, Vector_ProjectOnToNormal, (Vector V, Vector InNormal),
     "The part of V that lies along a vector of length 1.",
     cy_vector_scale(InNormal, cy_vector_dot(V, InNormal)))
PURE(Vector, ProjectVectorOnToPlane, (Vector V, Vector PlaneNormal), "The part of V that lies in the plane.",
     flatten(V, PlaneNormal, 1))
PURE(Vector, ProjectPointOnToPlane, (Vector Point, Vector PlaneBase, Vector PlaneNormal),
     "The nearest point on the plane.",
     cy_vector_add(PlaneBase, flatten(cy_vector_subtract(Point, PlaneBase), PlaneNormal, 1)))
PURE(Vector, MirrorVectorByNormal, (Vector InVect, Vector InNormal),
     "The vector after a bounce off a surface.", flatten(InVect, InNormal, 2))
PURE(Vector, GetReflectionVector, (Vector Direction, Vector SurfaceNormal),
     "The direction after a bounce off a surface.", flatten(Direction, SurfaceNormal, 2))

PURE(Vector, FindClosestPointOnLine, (Vector Point, Vector LineOrigin, Vector LineDirection),
     "The nearest point on an endless line.", nearest_on_line(Point, LineOrigin, LineDirection))
PURE(Vector, FindClosestPointOnSegment, (Vector Point, Vector SegmentStart, Vector SegmentEnd),
     "The nearest point on a segment.", nearest_on_segment(Point, SegmentStart, SegmentEnd))
PURE(double, GetPointDistanceToLine, (Vector Point, Vector LineOrigin, Vector LineDirection),
     "The distance to an endless line.",
     cy_vector_distance(Point, nearest_on_line(Point, LineOrigin, LineDirection)))
PURE(double, GetPointDistanceToSegment, (Vector Point, Vector SegmentStart, Vector SegmentEnd),
     "The distance to a segment.",
     cy_vector_distance(Point, nearest_on_segment(Point, SegmentStart, SegmentEnd)))

PURE(Plane, MakePlaneFromPointAndNormal, (Vector Point, Vector Normal),
     "The plane through a point that faces that way.", plane_through(Point, Normal))
FUNCTION(FORMULA, LinePlaneIntersection, (Vector LineStart, Vector LineEnd, Plane APlane),
         (float T, Vector Intersection, bool ReturnValue),
         "Whether the segment meets the plane, how far along it, and where.",
         { *ReturnValue = cross_plane(LineStart, LineEnd, APlane, T, Intersection); })
FUNCTION(FORMULA, LinePlaneIntersection_OriginNormal,
         (Vector LineStart, Vector LineEnd, Vector PlaneOrigin, Vector PlaneNormal),
         (float T, Vector Intersection, bool ReturnValue),
         "As LinePlaneIntersection, for the plane through a point.", {
             *ReturnValue =
                 cross_plane(LineStart, LineEnd, plane_through(PlaneOrigin, PlaneNormal), T, Intersection);
         })
FUNCTION(FORMULA, PointsAreCoplanar, (Array(Vector) Points, float Tolerance DEFAULT(0.1)), (bool ReturnValue),
         "Whether every point is within the tolerance of the plane through the first three.", {
             const cy_vector *p = Points->items;
             *ReturnValue = true;
             if (Points->count < 4)
                 return;
             cy_plane plane = plane_through(
                 p[0], cy_vector_cross(cy_vector_subtract(p[1], p[0]), cy_vector_subtract(p[2], p[0])));
             for (int32_t i = 3; i < Points->count; i++)
                 *ReturnValue =
                     *ReturnValue && fabs(cy_vector_dot(p[i], plane.normal) - plane.w) <= Tolerance;
         })

FUNCTION(ACTION, MinimumAreaRectangle, (Array(Vector) InVerts, Vector SampleSurfaceNormal, bool bDebugDraw),
         (Vector OutRectCenter, Rotator OutRectRotation, float OutSideLengthX, float OutSideLengthY),
         "The smallest rectangle around the points, seen along the normal. Nothing is drawn.", {
             cy_transform rectangle = smallest_rectangle(InVerts, cy_vector_normal(SampleSurfaceNormal, 0));
             *OutRectCenter = rectangle.translation;
             *OutRectRotation = cy_rotator_from_quat(rectangle.rotation);
             *OutSideLengthX = (float)rectangle.scale.x;
             *OutSideLengthY = (float)rectangle.scale.y;
         })

PURE(Box, MakeBox, (Vector Min, Vector Max), "The box between two corners.", (cy_box){Min, Max, true})
PURE(Box, MakeBoxWithOrigin, (Vector Origin, Vector Extent),
     "The box that reaches this far each way from a point.",
     (cy_box){cy_vector_subtract(Origin, Extent), cy_vector_add(Origin, Extent), true})
PURE(Vector, GetBoxCenter, (Box InBox), "The middle of the box.", cy_vector_lerp(InBox.min, InBox.max, 0.5))
PURE(Vector, GetBoxSize, (Box InBox), "The lengths of the box's sides.",
     cy_vector_subtract(InBox.max, InBox.min))
PURE(bool, IsPointInBox, (Vector Point, Vector BoxOrigin, Vector BoxExtent),
     "Whether the point is in the box or on it.", is_in_box(cy_vector_subtract(Point, BoxOrigin), BoxExtent))
PURE(bool, IsPointInBoxWithTransform, (Vector Point, Transform BoxWorldTransform, Vector BoxExtent),
     "As IsPointInBox, for a box that has been transformed.",
     is_in_box(cy_transform_point_back(BoxWorldTransform, Point), BoxExtent))
PURE(Struct(BoxSphereBounds, bounds), MakeBoxSphereBounds,
     (Vector Origin, Vector BoxExtent, float SphereRadius), "A box and a sphere about one point.",
     (bounds){Origin, BoxExtent, SphereRadius})
FUNCTION(FORMULA, BreakBoxSphereBounds, (Struct(BoxSphereBounds, bounds) InBoxSphereBounds),
         (Vector Origin, Vector BoxExtent, float SphereRadius), "The parts of the bounds.", {
             *Origin = InBoxSphereBounds.origin;
             *BoxExtent = InBoxSphereBounds.extent;
             *SphereRadius = (float)InBoxSphereBounds.radius;
         })

#define TOPIC_FILE "library/shapes.c"
#define TOPIC cy_shape_functions, "KismetMathLibrary", "Lines, planes and boxes"
#include "library/table.h"
