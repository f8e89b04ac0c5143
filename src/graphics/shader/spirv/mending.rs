//! Changes to what naga has read, where it has no way to say something or would write it wrongly.

use naga::{Block, Expression, Function, ImageQuery, Span, Statement};

pub fn mend(function: &mut Function) {
    for (_, expression) in function.expressions.iter_mut() {
        // See `Resources::read_texture`.
        if let Expression::ImageQuery { query: query @ ImageQuery::NumSamples, .. } = expression {
            *query = ImageQuery::NumLayers;
        }
    }
    // OpenGL wants a `return` even in a function that always discards.
    if let Some(result) = &function.result
        && !matches!(function.body.last(), Some(Statement::Return { .. }))
    {
        let value = Some(function.expressions.append(Expression::ZeroValue(result.ty), Span::UNDEFINED));
        function.body.push(Statement::Return { value }, Span::UNDEFINED);
    }
    fill_empty_cases(&mut function.body);
}

/// In the SPIR-V that naga writes, a case that comes after an empty one falls through to the wrong place.
fn fill_empty_cases(block: &mut Block) {
    for statement in block.iter_mut() {
        match statement {
            Statement::Block(inner) => fill_empty_cases(inner),
            Statement::If { accept: first, reject: second, .. }
            | Statement::Loop { body: first, continuing: second, .. } => {
                fill_empty_cases(first);
                fill_empty_cases(second);
            }
            Statement::Switch { cases, .. } => {
                let falls_through = cases.iter().any(|case| case.fall_through && !case.body.is_empty());
                for case in cases {
                    fill_empty_cases(&mut case.body);
                    if falls_through && case.body.is_empty() {
                        case.body.push(Statement::Block(Block::new()), Span::UNDEFINED);
                    }
                }
            }
            _ => {}
        }
    }
}
