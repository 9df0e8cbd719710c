<?php
// Prints the site's facts as JSON. An empty field is no fact.

require 'wp-load.php';

const SETTINGS = [
    'blogname', 'blogdescription', 'admin_email', 'new_admin_email', 'users_can_register', 'default_role', 'WPLANG',
    'timezone_string', 'gmt_offset', 'date_format', 'time_format', 'start_of_week', 'default_category',
    'default_post_format', 'show_on_front', 'page_on_front', 'page_for_posts', 'posts_per_page', 'posts_per_rss',
    'rss_use_excerpt', 'blog_public', 'default_pingback_flag', 'default_ping_status', 'default_comment_status',
    'require_name_email', 'comment_registration', 'close_comments_for_old_posts', 'thread_comments', 'page_comments',
    'comment_order', 'comments_notify', 'moderation_notify', 'comment_moderation', 'comment_previously_approved',
    'comment_max_links', 'moderation_keys', 'disallowed_keys', 'show_avatars', 'thumbnail_size_w', 'medium_size_w',
    'large_size_w', 'permalink_structure', 'category_base', 'tag_base', 'wp_page_for_privacy_policy', 'stylesheet',
    'site_icon', 'active_plugins',
];

$facts = [];

function record(string $key, array $fields): void {
    foreach ($fields as $field => $value) {
        $text = is_array($value) ? implode(', ', $value) : (string) $value;
        if ($text !== '') $GLOBALS['facts']["$key/$field"] = $text;
    }
}

function term_names(WP_Post $post, string $taxonomy): array {
    return wp_get_object_terms($post->ID, $taxonomy, ['fields' => 'names', 'orderby' => 'name']);
}

// WordPress makes revisions, blank drafts and empty global styles by itself when an editor opens.
$ids = $wpdb->get_col("SELECT ID FROM $wpdb->posts WHERE post_type NOT IN ('revision', 'oembed_cache')
    AND post_status != 'auto-draft' AND NOT (post_type = 'wp_global_styles' AND post_content NOT LIKE '%\"styles\"%')");
foreach (array_map('get_post', $ids) as $post) {
    // A draft has no date of its own yet: each save moves it.
    $date = $post->post_date_gmt === '0000-00-00 00:00:00' ? '' : substr($post->post_date, 0, 16);
    record("$post->post_type/$post->ID", [
        'title' => $post->post_title,
        'content' => $post->post_content,
        'excerpt' => $post->post_excerpt,
        'status' => $post->post_status,
        'slug' => $post->post_name,
        'author' => get_the_author_meta('user_login', $post->post_author),
        'date' => $date && abs(time() - strtotime($post->post_date_gmt)) < DAY_IN_SECONDS ? 'today' : $date,
        'categories' => term_names($post, 'category'),
        'tags' => term_names($post, 'post_tag'),
        'closed' => array_keys(['comments' => $post->comment_status, 'pings' => $post->ping_status], 'closed'),
        'password' => $post->post_password,
        'sticky' => is_sticky($post->ID),
        'parent' => $post->post_parent ?: '',
        'order' => $post->menu_order ?: '',
        'template' => get_page_template_slug($post),
        'image' => get_post_thumbnail_id($post) ?: '',
    ]);
}

foreach (['category' => 'category', 'tag' => 'post_tag'] as $kind => $taxonomy) {
    foreach (get_terms(['taxonomy' => $taxonomy, 'hide_empty' => false]) as $term) {
        record("$kind/$term->term_id", [
            'name' => $term->name,
            'slug' => $term->slug,
            'description' => $term->description,
            'parent' => $term->parent ?: '',
        ]);
    }
}

foreach ($wpdb->get_results("SELECT * FROM $wpdb->comments") as $comment) {
    record("comment/$comment->comment_ID", [
        'post' => $comment->comment_post_ID,
        'parent' => $comment->comment_parent ?: '',
        'author' => $comment->comment_author,
        'email' => $comment->comment_author_email,
        'text' => $comment->comment_content,
        'status' => ['pending', 'approved'][$comment->comment_approved] ?? $comment->comment_approved,
    ]);
}

foreach (get_users() as $user) {
    record("user/$user->user_login", [
        'email' => $user->user_email,
        'role' => $user->roles,
        'firstName' => $user->first_name,
        'lastName' => $user->last_name,
        'displayName' => $user->display_name,
        'website' => $user->user_url,
        'biography' => $user->description,
        'colors' => $user->admin_color === 'fresh' ? '' : $user->admin_color,
        'postsPerPage' => $user->edit_post_per_page,
        'password' => in_array($user->user_pass, get_option('seeded_passwords'), true) ? 'as seeded' : 'new',
    ]);
}

record('setting', array_combine(SETTINGS, array_map('get_option', SETTINGS)));

echo json_encode($facts);
