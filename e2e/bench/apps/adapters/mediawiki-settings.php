<?php
// The settings of one copy. The code is shared, so all that differs between copies comes from the environment.

$wgLanguageCode = getenv('MEDIAWIKI_LANGUAGE');
$wgSitename = ['en' => 'Garden Wiki', 'de' => 'Werkstattwiki'][$wgLanguageCode];
$wgServer = 'http://mediawiki.localhost:' . ($_SERVER['SERVER_PORT'] ?? 80);
$wgScriptPath = '';
$wgArticlePath = '/index.php/$1';
$wgUsePathInfo = true;
$wgSecretKey = 'only-for-a-wiki-on-loopback';
$wgLogos = ['1x' => '/resources/assets/mediawiki.png'];

$wgDBtype = 'sqlite';
$wgDBname = 'wiki';
$wgSQLiteDataDir = getenv('MEDIAWIKI_DATA');
$wgCacheDirectory = "$wgSQLiteDataDir/cache";
// Both languages start from the same data, and a rendered page is in one of them.
$wgParserCacheType = CACHE_NONE;

$wgEnableUploads = true;
$wgFileExtensions[] = 'txt';
$wgUploadDirectory = "$wgSQLiteDataDir/images";
$wgUploadPath = '/img_auth.php';

// As the installer has it: tables that are written often get files of their own, or requests would lock each other out.
$sqlite = fn ($name) => [
    'type' => 'sqlite',
    'dbname' => $name,
    'tablePrefix' => '',
    'dbDirectory' => getenv('MEDIAWIKI_DATA'),
    'variables' => ['synchronous' => 'OFF'],
    'trxMode' => 'IMMEDIATE',
    'flags' => 0,
];
$wgObjectCaches[CACHE_DB] = ['class' => SqlBagOStuff::class, 'server' => $sqlite('wikicache')];
$wgObjectCaches['db-replicated'] = $wgObjectCaches[CACHE_DB];
$wgJobTypeConf['default'] = ['class' => 'JobQueueDB', 'claimTTL' => 3600, 'server' => $sqlite('wiki_jobqueue')];
$wgResourceLoaderUseObjectCacheForDeps = true;

$wgPingback = false;
$wgEnableEmail = false;

// Debian's extensions folder is a link into /var.
$wgExtensionDirectory = "$IP/extensions-core";
$wgExtensionAssetsPath = '/extensions-core';
wfLoadExtensions(['Cite', 'ParserFunctions', 'WikiEditor']);
wfLoadSkin('Vector');
$wgDefaultSkin = 'vector';
