//! The `kumite` program.

use kumite::CountingAllocator;
use mimalloc::MiMalloc;

#[global_allocator]
static ALLOCATOR: CountingAllocator<MiMalloc> = CountingAllocator(MiMalloc);

fn main() -> std::process::ExitCode {
    kumite::run()
}
