fn total(prices: &[u32]) -> u32 {
    prices.iter().map(|&price| tax::of(price)).sum()
}

fn usage() -> &'static str {
    "shop [total]"
}

fn main() {
    match std::env::args().nth(1) {
        Some(_) => println!("{}", total(&[1])),
        None => println!("{}", usage()),
    }
}
