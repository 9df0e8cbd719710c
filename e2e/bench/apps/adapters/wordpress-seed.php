<?php
// Installs WordPress and fills it with the site that wordpress-seed.ts describes, read as JSON from standard input.

define('WP_INSTALLING', true);
require 'wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';

// Replaces the sample post, page and comment.
function wp_install_defaults() {}

function or_throw($result) {
    if (is_wp_error($result)) throw new Exception($result->get_error_message());
    return $result;
}

$site = json_decode(stream_get_contents(STDIN), true);
['login' => $login, 'password' => $password] = $site['owner'];
$owner = wp_install($site['title'], $login, "$login@{$site['domain']}", false, '', $password)['user_id'];
wp_set_current_user($owner);
kses_remove_filters();

$options = [
    'blogdescription' => $site['tagline'],
    'permalink_structure' => '/%postname%/',
    'show_avatars' => 0,
    'default_pingback_flag' => 0,
    // Otherwise a sign-in asks to confirm the address once the template is six months old.
    'admin_email_lifespan' => PHP_INT_MAX,
];
foreach ($options as $name => $value) update_option($name, $value);
update_user_meta($owner, 'show_welcome_panel', 0);
update_user_meta($owner, 'wp_persisted_preferences', [
    'core/edit-post' => ['welcomeGuide' => false],
    'core/edit-site' => ['welcomeGuide' => false, 'welcomeGuideStyles' => false],
    '_modified' => '2024-01-01T00:00:00.000Z',
]);

foreach ($site['users'] as $user) {
    [$first, $last] = explode(' ', $user['name']);
    $fields = ['first_name' => $first, 'last_name' => $last, 'display_name' => $user['name'], 'role' => $user['role']];
    or_throw($user['login'] === $login
        ? wp_update_user(['ID' => $owner, 'user_url' => ''] + $fields)
        : wp_insert_user($fields + [
            'user_login' => $user['login'],
            'user_email' => "{$user['login']}@{$site['domain']}",
            'user_pass' => wp_generate_password(),
        ]));
}

// Hashes are salted at random, so the facts only say whether a password is still one of these.
add_option('seeded_passwords', $wpdb->get_col("SELECT user_pass FROM $wpdb->users"));

foreach ($site['categories'] as $name) or_throw(wp_insert_term($name, 'category'));

$ids = [];
foreach ($site['posts'] as $post) {
    $trashed = $post['status'] === 'trash';
    $ids[$post['title']] = $id = or_throw(wp_insert_post(wp_slash([
        'post_type' => $post['type'],
        'post_title' => $post['title'],
        'post_content' => $post['content'],
        'post_status' => $trashed ? 'publish' : $post['status'],
        'post_date' => "{$post['date']} 09:00:00",
        'post_author' => get_user_by('login', $post['author'])->ID,
        'post_category' => array_map('get_cat_ID', $post['categories']),
        'tags_input' => $post['tags'],
    ]), true));
    if ($trashed) wp_trash_post($id);
}

foreach ($site['comments'] as $comment) {
    wp_insert_comment(wp_slash([
        'comment_post_ID' => $ids[$comment['post']],
        'comment_author' => $comment['author'],
        'comment_author_email' => sanitize_title($comment['author']) . '@mail.test',
        'comment_content' => $comment['text'],
        'comment_date' => "{$comment['date']} 18:00:00",
        'comment_approved' => ['approved' => 1, 'pending' => 0, 'spam' => 'spam'][$comment['status']],
    ]));
}

// The next request builds the rules for the new permalinks.
delete_option('rewrite_rules');
$wpdb->query('FLUSH TABLES');
