use lockstride_engine::math;

#[test]
fn min_and_max_settle_a_tie_of_zeros_the_same_way_everywhere() {
    let results = [math::min(0.0, -0.0), math::min(-0.0, 0.0), math::max(0.0, -0.0), math::max(-0.0, 0.0)];
    assert_eq!(results.map(f64::is_sign_negative), [true, false, true, false]);
    assert_eq!([f64::NAN, -1.0, 1.5, 9.0].map(|value| math::clamp(value, 1.0, 2.0)), [1.0, 1.0, 1.5, 2.0]);
}
