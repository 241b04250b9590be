//! The native part of the Python package, which only converts between Python's types and the library's. `quatre/_native.pyi`
//! declares it, and the Python modules beside that file make the public API.

mod dataset;
mod errors;
mod labels;
mod players;
mod positions;
mod solver;
mod waiting;

/// The native part of quatre, which is no public API.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::dataset::DataSet;
    #[pymodule_export]
    use super::labels::{grade_labels, save_labels};
    #[pymodule_export]
    use super::players::{Api, Engine, run_bot};
    #[pymodule_export]
    use super::positions::{Game, Position};
    #[pymodule_export]
    use super::solver::Solver;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const LABELS_MARK: &str = quatre::records::LabelArrays::MARK;
    #[pymodule_export]
    const LABELS_VERSION: u8 = quatre::records::LabelArrays::VERSION;
    #[pymodule_export]
    const SWAP: i64 = super::players::SWAP;
    #[pymodule_export]
    const ELO: [u32; 10] = quatre::Level::ELO;
    #[pymodule_export]
    const PHASES: [&str; 3] = quatre::study::PHASES;
}
