/// How a vector-step loop cuts its range: the value of the step-size register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StepSize(pub u16);

impl StepSize {
    /// The longest step.
    pub const MAX_LENGTH: u16 = 63;
    /// The longest step with a condition, which needs a vector flag for each element.
    pub const FLAGS: u16 = 32;

    pub const fn new(preferred: u16, longest: u16) -> Self {
        Self(longest << 6 | preferred)
    }

    /// The length of the next step, when there are `left` elements to go.
    pub fn length(self, left: u16) -> u16 {
        let (preferred, longest) = (self.0 & Self::MAX_LENGTH, self.0 >> 6);
        if left <= longest { left } else { preferred }
    }

    /// The length of each step of a loop.
    pub fn lengths(self, mut left: u16) -> impl Iterator<Item = u16> {
        std::iter::from_fn(move || {
            let length = self.length(left);
            left -= length;
            (length > 0).then_some(length)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_last_step_may_be_longer_than_preferred() {
        let lengths = |longest| StepSize::new(12, longest).lengths(35).collect::<Vec<_>>();
        assert_eq!((lengths(23), lengths(22)), (vec![12, 23], vec![12, 12, 11]));
    }
}
