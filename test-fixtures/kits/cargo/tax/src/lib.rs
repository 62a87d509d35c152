pub fn of<T: Into<u32>>(price: T) -> u32 { price.into() * 2 }

pub fn exempt() -> u32 { 0 }

pub fn never() {}

#[cfg(test)]
mod tests {
    #[test]
    fn exempt() {
        assert_eq!(super::exempt(), 1, "as planned");
    }

    #[test]
    #[ignore]
    fn waits() {}

    // What rstest and test-case make of a function with cases.
    fn doubles(price: u8) {
        assert!(price == 0 || super::of(price) > 0);
    }
    macro_rules! cases {
        ($($case:ident $price:literal),*) => {
            mod doubles { $(#[test] fn $case() { super::doubles($price) })* }
        };
    }
    cases!(case_1 0, case_2 1);

    // A test that is only a macro's, beside a function whose name starts like its module's.
    fn tests_nothing() {}
    macro_rules! single {
        ($name:ident) => { #[test] fn $name() { tests_nothing() } };
    }
    single!(made);
}
