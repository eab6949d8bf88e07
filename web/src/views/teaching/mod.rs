//! A teacher's own views: writing a lesson, and marking what a class has handed in.

mod build;
mod marks;

pub use build::Build;
pub use marks::Marking;
