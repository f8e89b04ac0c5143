//! Finds the local arrays that only ever hold one constant.
//!
//! To index a constant array, glslang first stores all of it in a variable. In a loop, drivers make that copy on
//! every turn. As the variable's initialiser, they know it for a table.

use rustc_hash::FxHashMap;
use spirv::Op;

use super::reader::{Constant, Instruction, Module};
use super::types::Id;

/// The constant of each such variable in a function.
pub fn constant_tables(module: &Module, body: &[Instruction]) -> FxHashMap<Id, Id> {
    // The variable that each pointer leads into, and what each variable may have been given.
    let (mut roots, mut writes) = (FxHashMap::<Id, Id>::default(), FxHashMap::<Id, Vec<Option<Id>>>::default());
    for &Instruction { op, words } in body {
        match (op, words) {
            (Op::Variable, &[_, variable, _]) => drop(roots.insert(variable, variable)),
            (Op::AccessChain, [_, pointer, base, ..]) => roots.extend(roots.get(base).map(|&root| (*pointer, root))),
            (Op::Load, _) => {}
            (Op::Store, &[variable, value]) if roots.get(&variable) == Some(&variable) => {
                writes.entry(variable).or_default().push(Some(value))
            }
            _ => words
                .iter()
                .filter_map(|word| roots.get(word))
                .for_each(|&root| writes.entry(root).or_default().push(None)),
        }
    }
    let is_composite = |value: &Id| matches!(module.constants.get(value), Some(Constant::Composite(_)));
    let table = |(variable, values): (Id, Vec<Option<Id>>)| match values[..] {
        [Some(value)] if is_composite(&value) && !module.non_finite.contains_key(&value) => Some((variable, value)),
        _ => None,
    };
    writes.into_iter().filter_map(table).collect()
}
