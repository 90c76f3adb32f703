//! The edges of the rules, and inputs past the judge's limits.

use crate::{NO, YES, assert_answers, assert_noted};

#[test]
fn a_start_on_the_goal_has_arrived() {
    assert_answers("jump", "0\n1 1\n0\n", "0\n");
    assert_answers("climb", "1\n2 2 0 0 2 1 2 1\n", YES);
}

#[test]
fn a_jump_passes_over_walls_but_cannot_be_made_up() {
    assert_answers("jump", "1\n3 2\n0 1 1\n1 1 0\n0\n3 2\n0 1 1\n1 1 0\n", "1\n-1\n");
}

#[test]
fn a_walled_end_is_answered_with_a_note() {
    let start = "note: <stdin>:1: the start is a wall; solved as if it were free\n";
    let goal = "note: <stdin>:1: the goal is a wall, so it cannot be reached\n";
    assert_noted("jump", "0\n2 1\n1 0\n", "1\n", start);
    assert_noted("jump", "0\n1 1\n1\n", "0\n", start);
    assert_noted("jump", "9\n2 1\n0 1\n", "-1\n", goal);
    assert_noted("jump", "9\n2 1\n1 1\n", "-1\n", &[start, goal].concat());
}

#[test]
fn strength_is_tested_before_a_move_and_each_costs_one() {
    for (case, verdict) in [
        ("1 3 0 2 1 1 1 3", YES),
        ("1 3 0 1 1 1 1 3", NO),
        ("1 3 1 2 1 1 1 3\n1 2 2", YES),
        ("1 3 1 2 1 1 1 3\n1 2 3", NO),
        ("1 4 1 3 1 1 1 4\n1 3 3", NO),
    ] {
        assert_answers("climb", format!("1\n{case}\n"), verdict);
    }
}

#[test]
fn a_height_on_either_end_counts() {
    assert_answers("climb", "1\n1 2 1 4 1 1 1 2\n1 2 5\n", NO);
    assert_answers("climb", "1\n1 2 2 4 1 1 1 2\n1 2 5\n1 1 1\n", YES);
}

#[test]
fn the_last_height_of_a_cell_wins() {
    assert_answers("climb", "1\n1 3 2 2 1 1 1 3\n1 2 9\n1 2 1\n", YES);
    assert_answers("climb", "1\n1 3 2 2 1 1 1 3\n1 2 1\n1 2 9\n", NO);
}

#[test]
fn nothing_past_the_judges_limits_is_clamped() {
    // Each jump gains two columns, and an even number of them leaves one step to the lower row.
    let row = "0 ".repeat(8192);
    assert_answers("jump", format!("250\n8192 2\n{row}\n{row}\n"), "7942\n");
    let tower = |strength: u32| format!("1\n1 2 1 {strength} 1 1 1 2\n1 2 2147483647\n");
    assert_answers("climb", tower(u32::MAX), YES);
    assert_answers("climb", tower(2_147_483_647), YES);
    assert_answers("climb", tower(2_147_483_646), NO);
    assert_answers(
        "climb",
        "2\n8192 1 0 8191 1 1 8192 1\n8192 1 0 8190 1 1 8192 1",
        &[YES, NO].concat(),
    );
    assert_answers("climb", format!("11\n{}", "1 1 0 0 1 1 1 1\n".repeat(11)), &YES.repeat(11));
}
