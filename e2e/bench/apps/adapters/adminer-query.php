<?php
// Runs a JSON list of SQL statements from stdin on the SQLite file in the first argument, and prints the rows of each.

$database = new PDO("sqlite:$argv[1]", options: [PDO::ATTR_STRINGIFY_FETCHES => true]);
$database->beginTransaction();
$results = array_map(
	fn ($statement) => $database->query($statement)->fetchAll(PDO::FETCH_ASSOC),
	json_decode(stream_get_contents(STDIN)),
);
$database->commit();
echo json_encode($results, JSON_INVALID_UTF8_SUBSTITUTE);
