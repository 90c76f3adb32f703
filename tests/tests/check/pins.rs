//! What a release promises and no oracle can tell: the bytes of `gen`. The checksums must never change.

use crc::{CRC_64_XZ, Crc};
use gridhop_tests::cli::run;

static CHECKSUM: Crc<u64> = Crc::<u64>::new(&CRC_64_XZ);

#[test]
fn gen_writes_the_released_bytes() {
    let pin = |problem, shape| {
        let mut options = vec!["", " --size 1", " --size 7,31 --seed 9", " --size 40,3 --budget 4"];
        options.extend((shape == "random").then_some(" --density 55 --seed 18446744073709551615"));
        options.extend((problem == "climb").then_some(" --size 20 --height 2147483647"));
        let write = |more| run(&format!("gen {problem} --shape {shape}{more}"), "").success();
        CHECKSUM.checksum(options.into_iter().map(write).collect::<String>().as_bytes())
    };
    let released = [
        ("open", 0x1170_b3ab_4361_4283, 0x04f3_bc77_0539_20b8),
        ("random", 0xcab2_eae6_06da_2d1e, 0xb7e0_8787_9e11_9921),
        ("maze", 0x833c_72e9_a8ab_d8f8, 0x1735_08d8_c53f_2cb5),
        ("serpentine", 0x1662_290f_3d93_3160, 0xa899_3b1e_921d_7e98),
        ("sealed", 0xd20d_e3ba_df0a_634b, 0x3b62_dcde_e6bc_ea7a),
        ("hills", 0x8f1f_1094_8493_bed6, 0xb0da_729f_050b_6db3),
    ];
    let written = released.map(|(shape, ..)| (shape, pin("jump", shape), pin("climb", shape)));
    assert_eq!(written, released);
}
