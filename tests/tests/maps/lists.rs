//! Lists that are pasted from programs.

use gridhop::read::maps::Format;
use gridhop_core::judge::Problem::Jump;
use gridhop_tests::cli::run;

use crate::fixtures::{assert_read_as, assert_refused};

#[test]
fn each_form_gives_the_same_rows() {
    for text in [
        "m = [0 1 1; 0 0 1];",
        "% a yard\nm = [0, 1, 1; % top\n     0, 0, 1];",
        "m = [0 1 1\n     0 0 1]",
        "m = [[0 1 1]; [0 0 1]]",
        "int m[2 * 3] = {\n  0, 1, 1, /* 0 */\n  0, 0, 1, // 1\n};",
        "int m[ROWS][COLS] =\n{\n  0, 1, 1,\n  0, 0, 1\n};",
        "m = [\n  0, 1, 1,  # 0\n  0, 0, 1,  # 1\n]",
        "int[][] m = new int[][] {\n  {0, 1, 1},\n  {0, 0, 1}\n};",
        "int[,] m = new int[2, 3]\n{\n  {0, 1, 1},\n  {0, 0, 1}\n};",
        "var m = new int[][] { new int[] {0, 1, 1}, new[] {0, 0, 1} };",
        "# m = [9]\nm = (\n  (0, 1, 1),\n  # (1, 1, 1),\n  (0, 0, 1),\n)",
        "m = np.matrix([[0, 1, 1], [0, 0, 1]], dtype=np.uint8)",
        "[., #, #\n ., ., #]",
        "[[. # #] [. . #]]",
        "[0, #, #\n 0, 0, #]",
        "['.', '#', '#',\n '.', '.', '#']",
        "m = ['.##', '..#']",
        "m = [\n  \" ##\",\n  \"  #\",\n]",
        "m = [['011'], ['001']]",
        "m = ['0 1 1', '0 0 1']",
        "char m[2][5] = {\".##\\n\", \"..#\\n\"};",
    ] {
        assert_read_as(text, &Default::default(), ".## ..#");
    }
    assert_read_as("[0, 1, 0]", &Default::default(), ".#.");
}

#[test]
fn a_string_is_a_row_unless_it_names_a_tile() {
    assert_eq!(run("path --walls H", "['SFF', 'HHF', 'GFF']").success(), "6\n");
    assert_eq!(run("path --free road", "['road', 'road', 'road']").success(), "2\n");
    assert_eq!(run("path --costs", "['19', '23']").success(), "5\n");
    run("path --costs", "['1 19', '2 30']").assert_refused(&["one digit"]);
}

#[test]
fn what_fits_no_form_is_refused() {
    for (text, words) in [
        ("[[0, 1, 1,\n  0, 0, 1]]", "input:2:3: this line could be a new row"),
        ("[0, 1, 1, 0,\n 0, 1]", "input:2:6: this row has 2 cells"),
        ("[0 1; 1; 0 0]", "input:1:8: this row has 1 cell"),
        ("int m[2][3] = {0, 1, 1, 0, 0, 1};", "its declaration gives another size"),
        ("int m[W * H] = {0, 1, 1, 0, 0, 1};", "its declaration gives another size"),
        ("int m[1][4] = {0, 1,\n 1, 0};", "its declaration gives another size"),
        ("np.array([0, 1, 1, 0]).reshape(2, 2)", "`.reshape` is outside the rows"),
        ("[[0 1; 1 0]]", "`;` ends a row only"),
        ("[[0, 1]]\n[[1, 0]]", "input:2:1: a second list"),
        ("m = [[0, 1]]\nstart = [0, 0]", "`start` is outside the rows"),
        ("[[0, , 1]]", "an item is missing"),
        ("[[0, 1}]", "matches no open one"),
        ("[0, [1, 0]]", "a cell is one value"),
        ("['.#', '.']", "this row has 1 cell"),
        ("['.#',\n '..]", "no closing quote"),
        ("['.\\t', '...']", "a backslash escape is not read"),
    ] {
        assert_refused(Jump, Format::Grid, text, words);
    }
}

#[test]
fn a_remark_in_a_title_opens_no_list() {
    assert_eq!(run("path --costs", "Slope = (1 in 5)\n5,2\n3,4").success(), "6\n");
}
