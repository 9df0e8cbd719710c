<?php
// Stores a wiki's revisions, read as JSON from standard input, each under its own author and time.

use MediaWiki\MediaWikiServices;

require 'maintenance/Maintenance.php';

class Seed extends Maintenance {
    public function execute() {
        $pages = MediaWikiServices::getInstance()->getWikiPageFactory();
        foreach (json_decode($this->getStdin(self::STDIN_ALL), true) as $revision) {
            MWTimestamp::setFakeTime($revision['time']);
            $user = User::newFromName($revision['author']);
            if (!$user->isRegistered()) $user->addToDatabase();
            $title = Title::newFromTextThrow($revision['title']);
            $content = ContentHandler::makeContent($revision['text'], $title);
            $status = $pages->newFromTitle($title)->doUserEditContent($content, $user, $revision['summary']);
            if (!$status->isGood()) $this->fatalError("$title: $status");
        }
        // Hashes are salted at random, so the facts only say whether a password is still one of these.
        $this->getDB(DB_PRIMARY)->query('CREATE TABLE seeded_passwords AS SELECT user_password FROM user', __METHOD__);
    }
}

$maintClass = Seed::class;
require RUN_MAINTENANCE_IF_MAIN;
