<?php
// Prints the wiki's facts as JSON.

use MediaWiki\MediaWikiServices;

require 'maintenance/Maintenance.php';

class Facts extends Maintenance {
    public function execute() {
        $db = $this->getDB(DB_REPLICA);
        $rows = fn (string $sql) => $db->query($sql, __METHOD__);
        $revisions = MediaWikiServices::getInstance()->getRevisionLookup();
        $facts = [];

        foreach ($rows('SELECT * FROM page') as $row) {
            $title = Title::newFromRow($row);
            $latest = $revisions->getRevisionByTitle($title);
            $key = 'page/' . self::part($title);
            // The id follows a page that is moved, and not one that is copied.
            $facts["$key/id"] = (string) $row->page_id;
            $facts["$key/text"] = $latest->getContent('main')->serialize();
            $facts["$key/summary"] = $latest->getComment()->text;
        }
        foreach ($rows('SELECT * FROM page_restrictions') as $row) {
            $facts['page/' . self::part(Title::newFromID($row->pr_page)) . "/$row->pr_type-protection"] = $row->pr_level;
        }
        foreach ($rows('SELECT * FROM protected_titles') as $row) {
            $title = self::part(Title::makeTitle($row->pt_namespace, $row->pt_title));
            $facts["page/$title/create-protection"] = $row->pt_create_perm;
        }
        foreach ($rows('SELECT ar_namespace, ar_title, COUNT(*) AS n FROM archive GROUP BY 1, 2') as $row) {
            $facts['deleted/' . self::part(Title::makeTitle($row->ar_namespace, $row->ar_title))] = "$row->n revisions";
        }
        foreach ($rows('SELECT * FROM image') as $row) {
            $facts["file/$row->img_name/sha1"] = Wikimedia\base_convert($row->img_sha1, 36, 16, 40);
        }
        foreach ($rows('SELECT * FROM watchlist') as $row) {
            $facts['watched/' . self::part(Title::makeTitle($row->wl_namespace, $row->wl_title))] = 'yes';
        }
        foreach ($rows('SELECT *, user_password IN seeded_passwords AS seeded FROM user') as $row) {
            $facts["user/$row->user_name/realName"] = $row->user_real_name;
            $facts["user/$row->user_name/password"] = $row->seeded ? 'as seeded' : 'new';
        }
        foreach ($rows('SELECT * FROM user_groups JOIN user ON user_id = ug_user') as $row) {
            $facts["user/$row->user_name/group/$row->ug_group"] = 'yes';
        }
        foreach ($rows('SELECT * FROM user_properties JOIN user ON user_id = up_user') as $row) {
            // Lists remember their filters and closed hints as preferences, and a feed's token is one too.
            if (preg_match('/^(rcfilters|wlfilters|userjs)-|^watchlisttoken$/', $row->up_property)) continue;
            $facts["user/$row->user_name/preference/$row->up_property"] = (string) $row->up_value;
        }
        foreach ($rows('SELECT * FROM ipblocks') as $row) {
            $facts['blocked/' . rawurlencode($row->ipb_address)] = 'yes';
        }
        echo json_encode($facts);
    }

    /** A title as part of a key, with the English name of its namespace in every language. */
    private static function part(Title $title): string {
        $name = Title::makeName($title->getNamespace(), $title->getText(), '', '', true);
        return str_replace('/', '%2F', $name);
    }
}

$maintClass = Facts::class;
require RUN_MAINTENANCE_IF_MAIN;
