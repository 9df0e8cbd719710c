<?php
// Debian's Roundcube looks for itself in /var/lib/roundcube unless this is set first.
define('INSTALL_PATH', $_SERVER['DOCUMENT_ROOT'] . '/');

$path = parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH);
if ($path !== '/' && !str_ends_with($path, '.php')) {
    return false;
}
chdir(INSTALL_PATH);
require INSTALL_PATH . 'index.php';
