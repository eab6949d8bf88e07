//! The fields of an event's object, each read in every form that a game may give it.

use super::json::{Json, Kind};
use crate::event::{Field, Id, Value, is_integer};
use crate::message;
use crate::message::{Message, code};
use crate::text::excerpt;

macro_rules! keys {
    ($($key:ident $name:literal)*) => {
        #[derive(Clone, Copy)]
        pub(super) enum Member { $($key),* }

        const NAMES: &[&str] = &[$($name),*];

        impl Member {
            #[inline]
            pub fn named(name: &[u8]) -> Option<Self> {
                // Matching on bytes compiles to a decision tree, where matching on text compares each in turn.
                #[allow(non_upper_case_globals)]
                mod bytes { $(pub const $key: &[u8] = $name.as_bytes();)* }
                match name { $(bytes::$key => Some(Self::$key),)* _ => None }
            }
        }
    };
}

keys! {
    Ev "ev" At "at" Id "id" Gen "gen" Ref "ref" Space "space" Set "set" Get "get" In "in" Label "label" N "n"
    Via "via" All "all" From "from" Owner "owner" Due "due" Follows "follows" Outcome "outcome" Name "name"
    Ok "ok" Detail "detail" Ids "ids" Once "once" Deliver "deliver" MaxAge "max_age" Pooled "pooled"
    Capacity "capacity" Prefix "prefix" Watch "watch" Version "version" Title "title" System "system"
    Switches "switches" SourceHash "source_hash" Scenario "scenario" Fn "fn" Args "args" Result "result"
    Value "value" Identity "identity" Type "type" Text "text" Path "path" Read "read" Write "write"
    Insert "insert" Remove "remove" Rank "rank" Test "test" Values "values" Taken "taken"
    NotTaken "not_taken" Line "line" Reason "reason" Expected "expected" Actual "actual"
    Pending "pending" Replaces "replaces" Resumes "resumes" To "to" OnTime "on_time" Unique "unique"
    EveryTick "every_tick" MaxDead "max_dead" HoldLive "hold_live" SlotBits "slot_bits" GenBits "gen_bits"
    Uses "uses" Root "root" Touches "touches" End "end" Checked "checked" Tested "tested" Stack "stack"
    Thread "thread" Inferred "inferred" Caller "caller" Append "append" Options "options"
}

/// The member that `name` stands for, though it has capitals.
#[inline(never)]
fn in_other_case(name: &[u8]) -> Option<usize> {
    let has_capitals = name.iter().any(u8::is_ascii_uppercase);
    has_capitals.then(|| NAMES.iter().position(|known| known.as_bytes().eq_ignore_ascii_case(name)))?
}

/// Boxed, so that the results on the hot path stay small.
pub(super) type Unfit = Box<Message>;

pub(super) struct Fields<'a> {
    object: Json<'a>,
    /// The token of each key's value. No value has token 0, so that means absent.
    found: [u32; NAMES.len()],
}

impl<'a> Fields<'a> {
    #[inline(always)]
    pub fn of(object: Json<'a>) -> Self {
        let mut fields = Self { object, found: [0; NAMES.len()] };
        fields.look();
        fields
    }

    fn look(&mut self) {
        let found = &mut self.found;
        for value in self.object.items() {
            if value.kind() == Kind::Null {
                continue;
            }
            let name = value.key_bytes();
            if let Some(key) = Member::named(name) {
                found[key as usize] = value.index;
            } else if let Some(key) = in_other_case(name)
                && found[key] == 0
            {
                found[key] = value.index;
            }
        }
    }

    #[inline(always)]
    pub fn get(&self, key: Member) -> Option<Json<'a>> {
        let index = self.found[key as usize];
        (index != 0).then(|| self.object.at(index))
    }

    /// As `get`, for a field where `""` stands for absent, as it does for a serialiser that has no `null`.
    #[inline(always)]
    pub fn given(&self, key: Member) -> Option<Json<'a>> {
        self.get(key).filter(|json| !json.is_empty())
    }

    pub fn object(&self) -> Json<'a> {
        self.object
    }

    /// The whole object, as it was written.
    pub fn json(&self) -> &'a str {
        self.object.text()
    }

    pub fn has(&self, key: Member) -> bool {
        self.get(key).is_some()
    }

    #[inline(always)]
    pub fn text(&self, key: Member) -> Option<&'a str> {
        self.get(key).map(Json::text)
    }

    /// Text that is compared with other text, such as a reference's name.
    #[inline(always)]
    pub fn name(&self, key: Member) -> Option<&'a str> {
        self.given(key).map(name)
    }

    /// Reads a field with `read`, and says what was `wanted` if that fails.
    pub fn read<T>(
        &self,
        key: Member,
        wanted: &'static str,
        read: impl FnOnce(Json<'a>) -> Option<T>,
    ) -> Result<Option<T>, Unfit> {
        self.given(key).map(|json| read(json).ok_or_else(|| unfit(key, wanted, json))).transpose()
    }

    pub fn flag(&self, key: Member) -> Result<Option<bool>, Unfit> {
        self.read(key, "wanted-flag", |json| {
            one_of(name(json), &[("true", true), ("false", false), ("1", true), ("0", false)])
        })
    }

    /// For a flag that version 1 lacks. A trace of then may have a field of that name, with anything in it.
    #[inline(always)]
    pub fn is_true(&self, key: Member) -> bool {
        self.has(key) && matches!(self.flag(key), Ok(Some(true)))
    }

    pub fn integer(&self, key: Member) -> Result<Option<i64>, Unfit> {
        self.read(key, "wanted-integer", integer)
    }

    pub fn count(&self, key: Member) -> Result<Option<u64>, Unfit> {
        self.read(key, "wanted-count", integer)
    }

    /// `id`, with its `gen` if that is given apart.
    pub fn id(&self) -> Result<Option<Id<'a>>, Unfit> {
        let id = self.read(Member::Id, "wanted-id", id)?;
        Ok(id.map(|id| Id { generation: self.name(Member::Gen).or(id.generation), ..id }))
    }

    pub fn owner(&self) -> Result<Option<Id<'a>>, Unfit> {
        self.read(Member::Owner, "wanted-id", id)
    }

    pub fn ids(&self) -> Result<Vec<Id<'a>>, Unfit> {
        self.list(Member::Ids)
            .map(|json| id(json).ok_or_else(|| unfit(Member::Ids, "wanted-id", json)))
            .collect()
    }

    /// Names with their values. Here `null` is a value: clearing a field is a write.
    pub fn pairs(&self, key: Member) -> Result<Vec<Field<'a>>, Unfit> {
        let pairs = self.read(key, "wanted-object", |json| {
            // Lua cannot tell an empty object from an empty array.
            let fits = json.kind() == Kind::Object || json.text() == "[]";
            fits.then(|| gathered(json.items(), |value| (value.key(), value.text())))
        })?;
        Ok(pairs.unwrap_or_default())
    }

    /// The fields that are not among `known`.
    pub fn others(&self, known: &[&str]) -> Vec<Field<'a>> {
        let is_other = |json: &Json<'a>| !known.iter().any(|key| key.eq_ignore_ascii_case(json.key()));
        let given = self.object.items().filter(|json| json.kind() != Kind::Null && !json.is_empty());
        given.filter(is_other).map(|json| (json.key(), json.text())).collect()
    }

    /// The items of an array, or a lone item that stands for one.
    fn list(&self, key: Member) -> impl Iterator<Item = Json<'a>> {
        let (many, one) = match self.given(key) {
            Some(json) if json.kind() == Kind::Array || json.text() == "{}" => (Some(json.items()), None),
            lone => (None, lone),
        };
        many.into_iter().flatten().chain(one).filter(|json| json.kind() != Kind::Null)
    }

    /// A list of names, or the keys of an object.
    pub fn names(&self, key: Member) -> Vec<&'a str> {
        match self.get(key) {
            None => Vec::new(),
            Some(json) if json.kind() == Kind::Object => json.items().map(Json::key).collect(),
            Some(_) => gathered(self.list(key), Json::text),
        }
    }

    pub fn value(&self, key: Member) -> Option<Value<'a>> {
        self.get(key).map(value)
    }

    /// A list of values, or an object of them by name.
    pub fn arguments(&self) -> Vec<Value<'a>> {
        match self.get(Member::Args) {
            None => Vec::new(),
            Some(json) => match json.kind() {
                Kind::Object => {
                    json.items().map(|json| Value { name: Some(json.key()), ..value(json) }).collect()
                }
                Kind::Array => json.items().map(value).collect(),
                _ => vec![value(json)],
            },
        }
    }
}

/// As `map` and `collect`, which take twice as long over the few items that an event has.
#[inline(always)]
fn gathered<'a, T>(items: impl Iterator<Item = Json<'a>>, make: impl Fn(Json<'a>) -> T) -> Vec<T> {
    let mut gathered = Vec::with_capacity(4);
    items.for_each(|item| gathered.push(make(item)));
    gathered
}

/// Looks `word` up, whatever its case or padding.
pub(super) fn one_of<T: Copy>(word: &str, choices: &[(&str, T)]) -> Option<T> {
    choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim_ascii())).map(|&(_, choice)| choice)
}

#[cold]
fn unfit(key: Member, wanted: &'static str, found: Json<'_>) -> Unfit {
    let field = code(NAMES[key as usize]);
    let found = code(excerpt(found.text()));
    Box::new(message!("broken-field", field = field, wanted = message!(wanted), found = found))
}

/// Godot and Lua write the whole number 7 as `7.0`.
pub(super) fn name(json: Json<'_>) -> &str {
    if json.kind() == Kind::Bare { without_zero_fraction(json.text()) } else { json.text() }
}

fn without_zero_fraction(text: &str) -> &str {
    let kept = text.bytes().rposition(|byte| byte != b'0').filter(|&point| text.as_bytes()[point] == b'.');
    kept.map(|point| &text[..point]).filter(|whole| is_integer(whole)).unwrap_or(text)
}

pub(super) fn integer<T: TryFrom<i128>>(json: Json<'_>) -> Option<T> {
    const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    let text = without_zero_fraction(json.text().trim_ascii());
    let with_exponent = || {
        let number = text.parse::<f64>().ok()?;
        (number.fract() == 0.0 && number.abs() < EXACT).then_some(number as i128)
    };
    text.parse().ok().or_else(with_exponent)?.try_into().ok()
}

fn id(json: Json<'_>) -> Option<Id<'_>> {
    match json.kind() {
        Kind::String => Some(Id::parse(json.text())),
        Kind::Bare => Some(Id { slot: name(json), generation: None }),
        Kind::Object => Fields::of(json).id().ok().flatten(),
        Kind::Array | Kind::Null => None,
    }
}

/// A value in full, or any other JSON as its text.
fn value(json: Json<'_>) -> Value<'_> {
    let described = |fields: &Fields<'_>| {
        let own = |item: Json<'_>| matches!(item.key(), "name" | "identity" | "type" | "text" | "from");
        fields.has(Member::Identity) || (fields.has(Member::Text) && json.items().all(own))
    };
    match (json.kind() == Kind::Object).then(|| Fields::of(json)).filter(described) {
        Some(fields) => Value {
            name: fields.text(Member::Name),
            identity: fields.get(Member::Identity).and_then(integer),
            kind: fields.text(Member::Type),
            text: fields.text(Member::Text).unwrap_or_default(),
            from: fields.list(Member::From).filter_map(integer).collect(),
        },
        None => Value { text: json.text(), ..Value::default() },
    }
}
