//! Whether a value can be, or have in it, an object, as far as its type or its expression shows.

use tree_sitter::Node;

use super::syntax::{Chain, Root, Step, Syntax};

const VALUE_TYPES: &str = "bool int float String StringName NodePath Vector2 Vector2i Vector3 Vector3i Vector4 \
    Vector4i Rect2 Rect2i Color Transform2D Transform3D Basis Quaternion Plane AABB Projection RID Signal void";
const VALUE_MEMBERS: &str = "position global_position rotation global_rotation scale velocity size name text x y z \
    length length_squared distance_to distance_squared_to direction_to normalized rotated angle lerp move_toward \
    abs absf absi clamp clampf clampi minf mini maxf maxi lerpf floor floori ceil round sign sin cos sqrt str len \
    randf randi randf_range randi_range range is_empty has find count get_instance_id is_instance_valid";

#[derive(Clone, Copy, PartialEq)]
pub enum Holding {
    Nothing,
    Object,
    /// An array, a dictionary or a callable.
    Container,
    Unknown,
}

impl Holding {
    /// Of a variable or a parameter.
    pub fn of_declaration(declaration: Node<'_>, source: &str) -> Self {
        let written = declaration.field("type");
        let value = declaration.field("value").map(|value| Self::of_expression(value, source));
        match written {
            Some(name) if name.kind() == "type" => Self::of_type(name.text(source)),
            _ => value.unwrap_or(Self::Unknown),
        }
    }

    pub fn of_type(name: &str) -> Self {
        let mut words = name.split(['[', ']', ',']).map(str::trim).filter(|word| !word.is_empty());
        match words.next().unwrap_or_default() {
            "Variant" => Self::Unknown,
            "Array" | "Dictionary" if name.contains('[') && words.all(is_value_type) => Self::Nothing,
            "Array" | "Dictionary" | "Callable" => Self::Container,
            outer if is_value_type(outer) => Self::Nothing,
            _ => Self::Object,
        }
    }

    pub fn of_expression(node: Node<'_>, source: &str) -> Self {
        let of_part = |name| node.field(name).map_or(Self::Unknown, |part| Self::of_expression(part, source));
        match (node.kind(), node.operator()) {
            ("array" | "dictionary", _) => Self::Container,
            ("null" | "await_expression" | "base_call", _) => Self::Unknown,
            ("get_node", _) => Self::Object,
            (_, "as") => node.field("right").map_or(Self::Unknown, |name| Self::of_type(name.text(source))),
            (_, "+") if [of_part("left"), of_part("right")].contains(&Self::Nothing) => Self::Nothing,
            (_, "+") => Self::Container,
            ("conditional_expression", _) if of_part("left") == of_part("right") => of_part("left"),
            ("conditional_expression", _) => Self::Unknown,
            ("parenthesized_expression", _) => Self::of_expression(node.peeled(), source),
            _ if Chain::is_chain(node) => Self::of_chain(&Chain::of(node, source)),
            _ => Self::Nothing,
        }
    }

    pub fn may_be_object(self) -> bool {
        matches!(self, Self::Object | Self::Unknown)
    }

    fn of_chain(chain: &Chain<'_>) -> Self {
        match (chain.root, chain.steps.last()) {
            (Root::Name(name), _) if is_value_type(name) => Self::Nothing,
            (_, Some(Step::Call("new" | "instantiate", _))) => Self::Object,
            (_, Some(Step::Call("preload" | "load", _))) => Self::Nothing,
            (_, Some(&Step::Field(name) | &Step::Call(name, _))) | (Root::Name(name), None)
                if is_value_type(name) || is_in(VALUE_MEMBERS, name) =>
            {
                Self::Nothing
            }
            _ => Self::Unknown,
        }
    }
}

pub fn is_value_type(name: &str) -> bool {
    is_in(VALUE_TYPES, name) || (name.starts_with("Packed") && name.ends_with("Array"))
}

pub fn is_in(words: &str, name: &str) -> bool {
    words.split_whitespace().any(|word| word == name)
}
