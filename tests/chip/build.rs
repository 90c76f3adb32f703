fn main() {
    let target = std::env::var("TARGET").expect("cargo sets it");
    println!("cargo::rustc-link-search={}/memory/{target}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlink.x");
}
