//! What Sinclair's firmware did in 2,565 cases. `tests/data/README.md` describes the fields.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufReader;
use std::sync::LazyLock;

use flate2::read::GzDecoder;
use serde::Deserialize;

use super::in_checkout;

#[derive(Deserialize)]
pub struct Case {
    pub name: String,
    pub group: String,
    pub ram: usize,
    pub hz: u32,
    pub listing: Option<Vec<String>>,
    pub image: Option<Hex>,
    pub steps: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub keys: String,
    pub typed: String,
    pub t: u64,
    pub screen: Option<BTreeMap<usize, Hex>>,
    pub report: Option<String>,
    pub frame: Option<u64>,
    pub program: Option<Hex>,
    pub variables: Option<Hex>,
    #[serde(default)]
    pub sysvars: BTreeMap<String, u16>,
}

#[derive(Deserialize)]
pub struct Hex(#[serde(with = "hex")] pub Vec<u8>);

pub static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let file = File::open(in_checkout("tests/data/recordings.jsonl.gz")).unwrap();
    serde_json::Deserializer::from_reader(BufReader::new(GzDecoder::new(file)))
        .into_iter()
        .map(Result::unwrap)
        .collect()
});
