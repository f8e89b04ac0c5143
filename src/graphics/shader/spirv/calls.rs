//! Orders the functions of a stage, and bounds the work that they make for a driver.

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;
use spirv::Op;

use super::reader::Module;
use super::types::Id;

/// Drivers inline every call, so this counts a function once for each way to reach it.
const MAX_INLINED_INSTRUCTIONS: usize = 500_000;
/// Branches, loops and calls inside each other. Each `else if` is one level deeper.
const MAX_DEPTH: usize = 300;

#[derive(Clone, Copy, Default)]
struct Cost {
    instructions: usize,
    depth: usize,
}

/// The functions that `main` can reach, each after all those that it calls. glslang has refused recursion.
pub fn callees_first(module: &Module) -> Result<Vec<Id>> {
    let mut order = Vec::new();
    visit(module, module.entry, &mut FxHashMap::default(), &mut order)?;
    Ok(order)
}

fn visit(module: &Module, function: Id, costs: &mut FxHashMap<Id, Cost>, order: &mut Vec<Id>) -> Result<Cost> {
    if let Some(&cost) = costs.get(&function) {
        return Ok(cost);
    }
    let (mut cost, mut merges) = (Cost::default(), Vec::new());
    for instruction in &module.functions[&function] {
        let mut callee = Cost::default();
        match instruction.op {
            Op::FunctionCall => callee = visit(module, instruction.words[2], costs, order)?,
            Op::SelectionMerge | Op::LoopMerge => merges.push(instruction.words[0]),
            Op::Label => _ = merges.pop_if(|merge| *merge == instruction.words[0]),
            _ => {}
        }
        cost.instructions += 1 + callee.instructions;
        cost.depth = cost.depth.max(1 + merges.len() + callee.depth);
        ensure!(cost.depth <= MAX_DEPTH, "branches, loops and calls are nested more than {MAX_DEPTH} deep");
        ensure!(
            cost.instructions <= MAX_INLINED_INSTRUCTIONS,
            "the shader has more than {MAX_INLINED_INSTRUCTIONS} instructions once its calls are inlined"
        );
    }
    costs.insert(function, cost);
    order.push(function);
    Ok(cost)
}
