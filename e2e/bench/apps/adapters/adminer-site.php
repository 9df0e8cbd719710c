<?php
// Adminer, set up for the one SQLite file of a running copy.

function adminer_object() {
	class LocalAdminer extends Adminer {
		// Adminer refuses a database that has no password, and SQLite has none.
		function login($login, $password) {
			return true;
		}

		function databases($flush = true) {
			return glob('*.db');
		}
	}
	return new LocalAdminer;
}

// With this cookie, pages do not ask adminer.org for the latest version.
$_COOKIE['adminer_version'] = '0';
// Adminer looks for a database both in the working folder and beside its script.
chdir($_SERVER['DOCUMENT_ROOT']);
$_SERVER['SCRIPT_FILENAME'] = getcwd() . '/index.php';
require getenv('ADMINER_PROGRAM');
