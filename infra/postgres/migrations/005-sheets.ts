/** What a marking sheet calls an answer's part. It is random, so it tells nothing of the model, and gives the shuffle. */
export default `
create table sheet_codes (
  -- Consonants only: no spreadsheet program takes them for a number or a date.
  code text primary key default translate(left(md5(gen_random_uuid()::text), 12), '0123456789abcdef', 'BCDFGHJKLMNPQRST'),
  run int not null,
  position int not null,
  part int not null,
  unique (run, position, part),
  foreign key (run, position) references answers
);
`;
