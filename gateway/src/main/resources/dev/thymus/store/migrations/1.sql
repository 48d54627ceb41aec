-- Times are milliseconds since the epoch. "record" columns hold an audit seq.

CREATE TABLE meta (
  name  TEXT PRIMARY KEY,
  value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE audit (
  seq          INTEGER PRIMARY KEY,
  time         BIGINT NOT NULL,
  principal    TEXT NOT NULL,
  conversation TEXT NOT NULL,
  door         TEXT NOT NULL,
  event        TEXT NOT NULL,
  tool         TEXT NOT NULL,
  decision     TEXT NOT NULL,
  rule         TEXT NOT NULL,
  reason       TEXT NOT NULL,
  hash         BLOB NOT NULL,
  detail       BLOB NOT NULL
);
CREATE INDEX audit_by_conversation ON audit (conversation);
CREATE INDEX audit_with_rule ON audit (decision) WHERE rule <> '';

CREATE TABLE principals (
  name      TEXT PRIMARY KEY,
  last_call BIGINT NOT NULL,
  minute    BIGINT NOT NULL,
  in_minute BIGINT NOT NULL,
  day       BIGINT NOT NULL,
  in_day    BIGINT NOT NULL
) WITHOUT ROWID;

CREATE TABLE conversations (
  principal      TEXT NOT NULL,
  name           TEXT NOT NULL,
  last_call      BIGINT NOT NULL,
  resets         BIGINT NOT NULL,
  taint_tool     TEXT NOT NULL,
  taint_record   BIGINT NOT NULL,
  private_tool   TEXT NOT NULL,
  private_record BIGINT NOT NULL,
  PRIMARY KEY (principal, name)
);

-- The conversation is '' for marks that hold for the whole principal.
-- A row that is "whole" holds the folded memory up to its record, in place of the rows before it.
CREATE TABLE marks (
  principal    TEXT NOT NULL,
  conversation TEXT NOT NULL,
  record       BIGINT NOT NULL,
  whole        INTEGER NOT NULL,
  marks        BLOB NOT NULL,
  PRIMARY KEY (principal, conversation, record)
);

CREATE TABLE allowances (
  principal TEXT NOT NULL,
  kind      TEXT NOT NULL,
  value     TEXT NOT NULL,
  PRIMARY KEY (principal, kind, value)
);

CREATE TABLE approvals (
  id           TEXT PRIMARY KEY,
  principal    TEXT NOT NULL,
  conversation TEXT NOT NULL,
  tool         TEXT NOT NULL,
  digest       TEXT NOT NULL,
  state        TEXT NOT NULL,
  open         INTEGER NOT NULL,
  created      BIGINT NOT NULL,
  expires      BIGINT NOT NULL,
  shown        BLOB NOT NULL,
  sealed_call  BLOB NOT NULL
);
CREATE INDEX approvals_open ON approvals (expires) WHERE open = 1;

CREATE TABLE keys (
  id        TEXT PRIMARY KEY,
  principal TEXT NOT NULL,
  hash      TEXT NOT NULL UNIQUE,
  created   BIGINT NOT NULL,
  revoked   BIGINT NOT NULL
);

-- One row for each definition that a tool has been seen with.
CREATE TABLE pins (
  hash       TEXT PRIMARY KEY,
  upstream   TEXT NOT NULL,
  local_name TEXT NOT NULL,
  name       TEXT NOT NULL,
  seen       BIGINT NOT NULL,
  accepted   INTEGER NOT NULL,
  reason     TEXT NOT NULL,
  definition BLOB NOT NULL
);
CREATE INDEX pins_by_tool ON pins (upstream, local_name);
CREATE INDEX pins_accepted ON pins (hash) WHERE accepted = 1;

-- One-time sign-in links and the browser sessions that they become.
CREATE TABLE console_tokens (
  hash    TEXT PRIMARY KEY,
  kind    TEXT NOT NULL,
  expires BIGINT NOT NULL
);

-- The day is counted from the epoch, in UTC.
CREATE TABLE token_usage (
  principal TEXT NOT NULL,
  day       BIGINT NOT NULL,
  tokens    BIGINT NOT NULL,
  PRIMARY KEY (principal, day)
) WITHOUT ROWID;

-- "versions" is how many have ever been made. "live" and "sha256" are of the one last given to new
-- conversations. Ratings are in thousandths.
-- "personal" says whether any user has a preference, "due" whether a review has anything new to see,
-- and "reflected" how many ratings there were at the last reflection.
CREATE TABLE genomes (
  id                  INTEGER PRIMARY KEY,
  principal           TEXT NOT NULL,
  name                TEXT NOT NULL,
  versions            BIGINT NOT NULL DEFAULT 0,
  live                BIGINT NOT NULL DEFAULT 0,
  sha256              TEXT NOT NULL DEFAULT '',
  quarantine          TEXT NOT NULL DEFAULT '',
  ratings_count       BIGINT NOT NULL DEFAULT 0,
  ratings_total       BIGINT NOT NULL DEFAULT 0,
  tokens_count        BIGINT NOT NULL DEFAULT 0,
  tokens_total        BIGINT NOT NULL DEFAULT 0,
  latency_count       BIGINT NOT NULL DEFAULT 0,
  latency_total       BIGINT NOT NULL DEFAULT 0,
  interventions_count BIGINT NOT NULL DEFAULT 0,
  interventions_total BIGINT NOT NULL DEFAULT 0,
  successes_count     BIGINT NOT NULL DEFAULT 0,
  successes_total     BIGINT NOT NULL DEFAULT 0,
  summary             TEXT NOT NULL DEFAULT '',
  evolved             BIGINT NOT NULL DEFAULT 0,
  personal            INTEGER NOT NULL DEFAULT 0,
  due                 INTEGER NOT NULL DEFAULT 0,
  reflected           BIGINT NOT NULL DEFAULT 0,
  reflection_tokens   BIGINT NOT NULL DEFAULT 0,
  UNIQUE (principal, name)
);

-- The saved cycle: live genes, trial, drift and candidates.
CREATE TABLE evolutions (
  genome INTEGER PRIMARY KEY,
  state  TEXT NOT NULL,
  seal   TEXT NOT NULL
);

-- A genome's history. "record" is the move's audit record, and "version" was live after it.
CREATE TABLE genome_moves (
  genome  BIGINT NOT NULL,
  record  BIGINT NOT NULL,
  time    BIGINT NOT NULL,
  version BIGINT NOT NULL,
  move    TEXT NOT NULL,
  PRIMARY KEY (genome, record)
);

CREATE TABLE profiles (
  genome  BIGINT NOT NULL,
  user_id TEXT NOT NULL,
  profile TEXT NOT NULL,
  PRIMARY KEY (genome, user_id)
) WITHOUT ROWID;

-- The prompt is the core's. "parent" was live when the version was made.
CREATE TABLE genome_versions (
  genome BIGINT NOT NULL,
  number BIGINT NOT NULL,
  core   TEXT NOT NULL,
  sha256 TEXT NOT NULL,
  prompt TEXT NOT NULL,
  genes  TEXT NOT NULL,
  parent BIGINT NOT NULL,
  seal   TEXT NOT NULL,
  PRIMARY KEY (genome, number)
);

-- A conversation under a genome. The part is 0 unless the conversation is a standing one.
-- "interaction" is the latest, or 0. "trial" is the one whose coin placed it, or 0.
CREATE TABLE courses (
  genome       BIGINT NOT NULL,
  conversation TEXT NOT NULL,
  part         BIGINT NOT NULL,
  user_id      TEXT NOT NULL,
  version      BIGINT NOT NULL,
  interaction  BIGINT NOT NULL,
  used         BIGINT NOT NULL,
  rated        INTEGER NOT NULL,
  task         TEXT NOT NULL,
  style        TEXT NOT NULL,
  trial        BIGINT NOT NULL,
  challenger   INTEGER NOT NULL,
  tainted      INTEGER NOT NULL,
  PRIMARY KEY (genome, conversation, part)
) WITHOUT ROWID;
CREATE INDEX courses_by_user ON courses (genome, user_id, interaction);

-- A negative figure was not measured.
CREATE TABLE interactions (
  id            INTEGER PRIMARY KEY,
  time          BIGINT NOT NULL,
  genome        BIGINT NOT NULL,
  conversation  TEXT NOT NULL,
  part          BIGINT NOT NULL,
  user_id       TEXT NOT NULL,
  task_type     TEXT NOT NULL,
  version       BIGINT NOT NULL,
  input_tokens  BIGINT NOT NULL,
  output_tokens BIGINT NOT NULL,
  latency_ms    BIGINT NOT NULL,
  findings      INTEGER NOT NULL,
  tainted       INTEGER NOT NULL
);

-- The ratings that count. The voter is a middleware's user, or '' for the principal itself.
-- "number" counts the genome's ratings, "trial" is the one that counted this or 0, and "evidence" is
-- that trial's afterwards, in thousandths.
CREATE TABLE votes (
  interaction INTEGER PRIMARY KEY,
  time        BIGINT NOT NULL,
  genome      BIGINT NOT NULL,
  number      BIGINT NOT NULL,
  voter       TEXT NOT NULL,
  operator    INTEGER NOT NULL,
  rating      INTEGER NOT NULL,
  task        TEXT NOT NULL,
  trial       BIGINT NOT NULL,
  evidence    BIGINT NOT NULL,
  tainted     INTEGER NOT NULL,
  note        TEXT NOT NULL
);
CREATE INDEX votes_in_order ON votes (genome, number);
CREATE INDEX votes_by_voter ON votes (genome, voter, number);
CREATE INDEX votes_by_trial ON votes (genome, trial, voter);

-- A turn with a model, under the hash of its history. "root" is the conversation that its own first
-- branched from, and "taken" says whether a request has gone on from it.
CREATE TABLE turns (
  key          BLOB PRIMARY KEY,
  conversation TEXT NOT NULL,
  root         TEXT NOT NULL,
  exposed      INTEGER NOT NULL,
  taken        INTEGER NOT NULL,
  time         BIGINT NOT NULL
) WITHOUT ROWID;

-- Turns whose history a provider holds. The notes are sealed.
CREATE TABLE responses (
  principal    TEXT NOT NULL,
  id           TEXT NOT NULL,
  conversation TEXT NOT NULL,
  root         TEXT NOT NULL,
  time         BIGINT NOT NULL,
  notes        BLOB NOT NULL,
  PRIMARY KEY (principal, id)
);

-- How passages of a root conversation are changed on their way to the model. The edit is sealed.
CREATE TABLE edits (
  principal    TEXT NOT NULL,
  conversation TEXT NOT NULL,
  digest       TEXT NOT NULL,
  edit         BLOB NOT NULL,
  PRIMARY KEY (principal, conversation, digest)
);

-- Calls that a model emitted, until they have been through the MCP proxy.
CREATE TABLE sightings (
  id           INTEGER PRIMARY KEY,
  principal    TEXT NOT NULL,
  digest       TEXT NOT NULL,
  conversation TEXT NOT NULL,
  claimed      INTEGER NOT NULL,
  expires      BIGINT NOT NULL
);
CREATE INDEX sightings_by_call ON sightings (principal, digest);
CREATE INDEX sightings_by_expiry ON sightings (expires);

-- Most conversations with a model read nothing, and the shared one must not pay for their number.
CREATE INDEX conversations_tainted ON conversations (principal, last_call) WHERE taint_record <> 0;
CREATE INDEX conversations_private ON conversations (principal, last_call) WHERE private_record <> 0;
