/// Reads the columns of a snapshot, which lie end to end but for the dormant ones.
pub(crate) struct PackedColumns<'a> {
    pub(crate) bytes: &'a [u8],
    /// For each column that is yet to be read. Any past its end are there.
    pub(crate) is_left_out: &'a [bool],
}

impl<'a> PackedColumns<'a> {
    /// The next column, which has so many bytes unless it is left out.
    pub(crate) fn take(&mut self, len: usize) -> Option<&'a [u8]> {
        let is_left_out = self.is_left_out.split_off_first() == Some(&true);
        (!is_left_out).then(|| self.bytes.split_off(..len).expect("a snapshot has all the rows of its columns"))
    }
}
