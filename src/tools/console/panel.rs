//! Draws the console over the top of the game. An error of `--watch` is at the bottom.

use anyhow::Result;
use glam::{Vec2, Vec4};

use super::prompt::Prompt;
use super::scrollback::Tone;
use crate::api::graphics::overlay::{ALERT, DIM, PANEL, Pen, TEXT};
use crate::graphics::Align;

const MARGIN: f32 = 8.0;
/// The share of the screen's height that the panel covers, and the fewest rows that it has.
const SHARE: f32 = 0.5;
const FEWEST_ROWS: f32 = 4.0;
const OPACITY: f32 = 0.94;
const ACCENT: Vec4 = Vec4::new(0.5, 0.82, 1.0, 1.0);
const HELP: &str = "Lua. Tab completes, Up recalls, Page Up scrolls, Escape closes";

fn pitch(pen: &Pen) -> f32 {
    (pen.font.height() * 1.15).round()
}

fn write_row(pen: &mut Pen, color: Vec4, text: &str, corner: Vec2) -> Result<()> {
    pen.write(color, text.trim_end_matches('\n'), corner, f32::MAX, Align::Left)
}

/// Returns its height.
pub fn draw(pen: &mut Pen, prompt: &mut Prompt) -> Result<f32> {
    let rows = ((pen.size.y * SHARE - 3.0 * MARGIN) / pitch(pen)).floor().max(FEWEST_ROWS);
    let height = rows * pitch(pen) + 3.0 * MARGIN;
    pen.fill(PANEL.with_w(OPACITY), Vec2::ZERO, Vec2::new(pen.size.x, height));
    pen.fill(ACCENT, Vec2::Y * height, Vec2::new(pen.size.x, 1.0));
    let free_rows = rows as usize - draw_input(pen, prompt, height - MARGIN, rows as usize - 1)?;
    draw_scrollback(pen, prompt, free_rows)?;
    Ok(height + 1.0)
}

/// Draws the rows around the cursor above `bottom`, and returns their number.
fn draw_input(pen: &mut Pen, prompt: &Prompt, bottom: f32, most_rows: usize) -> Result<usize> {
    let (before, after) = prompt.editor.halves();
    let (text, cursor) = ([before, &prompt.composition, after].concat(), before.len() + prompt.composition.len());
    let (left, pitch) = (MARGIN + pen.font.width("> ")?.ceil(), pitch(pen));
    let rows = pen.font.wrap(&text, (pen.size.x - left - MARGIN).max(pitch))?;
    let mut rows: Vec<_> = rows.into_iter().map(|row| row.bytes).collect();
    // The cursor needs a row where the text has ended with its last one.
    if rows.last().is_none_or(|last| text[last.start..].ends_with('\n')) {
        rows.push(text.len()..text.len());
    }
    let cursor_row = rows.iter().rposition(|row| row.start <= cursor).unwrap_or(0);
    let (count, first) = (rows.len().min(most_rows), (cursor_row + 1).saturating_sub(most_rows));
    let mut corner = Vec2::new(left, bottom - count as f32 * pitch);
    write_row(pen, ACCENT, ">", corner.with_x(MARGIN))?;
    if text.is_empty() {
        write_row(pen, DIM.with_w(0.6), HELP, corner + Vec2::X * 4.0)?;
    }
    for (number, row) in rows.into_iter().enumerate().skip(first).take(count) {
        write_row(pen, TEXT, &text[row.clone()], corner)?;
        if number == cursor_row {
            let offset = Vec2::X * pen.font.width(&text[row.start..cursor])?.round();
            pen.fill(ACCENT, corner + offset, Vec2::new(1.0, pen.font.height()));
        }
        corner.y += pitch;
    }
    Ok(count)
}

fn draw_scrollback(pen: &mut Pen, Prompt { scrollback, .. }: &mut Prompt, mut free_rows: usize) -> Result<()> {
    let (pitch, mut page) = (pitch(pen), 0);
    let (width, corner) = ((pen.size.x - 2.0 * MARGIN).max(pitch), |row| MARGIN + Vec2::Y * row as f32 * pitch);
    if scrollback.hidden() > 0 && free_rows > 1 {
        free_rows -= 1;
        write_row(pen, DIM, &format!("... {} more below", scrollback.hidden()), corner(free_rows))?;
    }
    for (tone, line) in scrollback.visible() {
        if free_rows == 0 {
            break;
        }
        let color = match tone {
            Tone::Typed => ACCENT,
            Tone::Result => TEXT,
            Tone::Printed => DIM,
            Tone::Error => ALERT,
        };
        let rows = pen.font.wrap(line, width)?;
        for (row, place) in rows.iter().rev().zip((0..free_rows).rev()) {
            write_row(pen, color, &line[row.bytes.clone()], corner(place))?;
        }
        (free_rows, page) = (free_rows.saturating_sub(rows.len().max(1)), page + 1);
    }
    // Near the oldest line, there is more room than there are lines.
    scrollback.page = page + free_rows;
    Ok(())
}

pub fn draw_notice(pen: &mut Pen, text: &str, top: f32) -> Result<()> {
    let width = (pen.size.x - 2.0 * MARGIN).max(pitch(pen));
    let height = pen.font.wrap(text, width)?.len() as f32 * pen.font.height() + 2.0 * MARGIN;
    pen.fill(PANEL.with_w(OPACITY), Vec2::Y * top, Vec2::new(pen.size.x, height));
    pen.write(TEXT, text, MARGIN + Vec2::Y * top, width, Align::Left)
}
