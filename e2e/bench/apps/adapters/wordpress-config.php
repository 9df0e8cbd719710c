<?php
// The settings of one copy. The code is shared, so all that differs between copies comes from the environment.

define('DB_HOST', 'localhost:' . getenv('WORDPRESS_SOCKET'));
define('DB_NAME', 'wordpress');
define('DB_USER', 'wordpress');
define('DB_PASSWORD', '');
define('DB_CHARSET', 'utf8mb4');
$table_prefix = 'wp_';

$_SERVER['HTTP_HOST'] ??= 'wordpress.localhost';
define('WP_HOME', 'http://wordpress.localhost:' . ($_SERVER['SERVER_PORT'] ?? 80));
define('WP_SITEURL', WP_HOME);
define('WP_LANG_DIR', getenv('WORDPRESS_LANGUAGES'));
define('DISABLE_WP_CRON', true);
define('DISALLOW_FILE_MODS', true);

require_once ABSPATH . 'wp-includes/plugin.php';
add_filter('pre_option_upload_path', fn () => getenv('WORDPRESS_UPLOADS'));

// Nothing leaves the machine: no request, no mail, and no emoji images from a CDN.
add_filter('pre_http_request', fn () => new WP_Error('http_request_not_executed', 'This site is offline.'));
add_filter('pre_wp_mail', fn () => true);
add_action('init', fn () => remove_action('wp_head', 'print_emoji_detection_script', 7));
add_action('admin_init', fn () => remove_action('admin_print_scripts', 'print_emoji_detection_script'));
