fn main() {
    assert_eq!(tax::exempt(), 0);
}
