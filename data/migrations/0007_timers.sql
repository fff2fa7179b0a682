-- Timers are records, so that each is set and spent in the transaction of the change that it belongs to.
CREATE INDEX timers_by_time ON records (json_extract(body, '$.fires')) WHERE kind = 'timer';
