// The German pages of the wiki, which belong to an open workshop.

import { history, type Revision } from './mediawiki-seed';

const MAIN_PAGE = `Willkommen im Wiki der '''Offenen Werkstatt Nordstadt'''.

* Vor dem ersten Besuch: [[Hausordnung]]
* Geräte: [[Inventar]], [[Lasercutter]], [[Drehbank]]
* Verein: [[:Kategorie:Protokolle|Protokolle]]`;

const LASER = `Der Laser steht im Nebenraum und darf nur nach einer [[Lasercutter-Einweisung|Einweisung]] benutzt werden.

== Material ==
* Erlaubt: Sperrholz bis 6 mm, Acrylglas, Pappe
* Verboten: PVC und alles, was Chlor enthält

== Nach der Arbeit ==
Die Absaugung läuft noch fünf Minuten nach. Danach bitte das Gitter ausbürsten.

[[Kategorie:Geräte]]`;

const HEADER = '{| class="wikitable sortable"\n! Gerät !! Nummer !! Standort !! Einweisung';
const table = (...rows: string[]): string => `${[HEADER, ...rows].join('\n|-\n| ')}\n|}`;

const INVENTORY = `Hier steht jedes Gerät, das mehr als 50&nbsp;€ gekostet hat.<ref>So verlangt es die Versicherung.</ref>

== Elektronik ==
${table('Lötstation || E-01 || Tisch 1 || nein', 'Oszilloskop || E-02 || Tisch 2 || nein', 'Labornetzteil || E-03 || Tisch 2 || nein')}

== Holzwerkstatt ==
${table(
  'Tischkreissäge || H-01 || Raummitte || ja',
  'Bandsäge || H-02 || Fensterseite || ja',
  'Stichsäge || H-03 || Schrank 1 || nein',
  'Bandschleifer<br /><small>Leihgabe</small> || H-04 || Schrank 2 || nein',
)}
Stumpfe Sägeblätter kommen in die rote Kiste.

== Metallwerkstatt ==
${table('[[Drehbank]] || M-01 || Rückwand || ja', 'Ständerbohrmaschine || M-02 || Rückwand || ja', 'Winkelschleifer || M-03 || Schrank 3 || ja')}

== Anmerkungen ==
<references />

[[Kategorie:Geräte]]`;

const minutes = (text: string): string => `== Beschlüsse ==\n* ${text}\n\n[[Kategorie:Protokolle]]`;

export const WORKSHOP_PAGES: Revision[] = [
  history(
    'Hausordnung',
    '2023-01-10',
    'Jana Albrecht',
    'Niemand arbeitet allein an einer Maschine. Wer zuletzt geht, fegt.',
  ),
  history('Hauptseite', '2023-01-10', 'Jana Albrecht', MAIN_PAGE),
  history('Lasercutter', '2023-03-14', 'Malte Voß', LASER, ['2024-02-06', 'Elif Demir', 'Neue Röhre', '6 mm', '8 mm']),
  history('Diskussion:Lasercutter', '2024-09-03', 'Elif Demir', 'Wollen wir der Seite einen deutschen Namen geben?'),
  history('Lasercutter-Einweisung', '2023-03-21', 'Malte Voß', 'Jeden ersten Dienstag im Monat um 19 Uhr.'),
  history('Lasercutter (alt)', '2023-01-17', 'Malte Voß', 'Das erste Gerät wurde im Februar 2023 verkauft.'),
  history('Drehbank', '2023-05-02', 'Elif Demir', 'Nie mit Handschuhen bedienen.\n\n[[Kategorie:Geräte]]'),
  history('Inventar', '2024-01-09', 'Jana Albrecht', INVENTORY),
  history(
    'Inventar 2022',
    '2023-01-10',
    'Jana Albrecht',
    `== Holzwerkstatt ==\n${table('Stichsäge || H-03 || Regal || nein')}`,
  ),
  history('Protokoll September 2024', '2024-09-11', 'Malte Voß', minutes('Wir öffnen auch donnerstags.')),
  history('Protokoll Oktober 2024', '2024-10-09', 'Elif Demir', minutes('Wir kaufen eine Oberfräse.')),
  history('Kategorie:Geräte', '2023-01-10', 'Jana Albrecht', 'Alles, was einen Stecker hat.'),
  history('Kategorie:Protokolle', '2023-01-10', 'Jana Albrecht', 'Die Protokolle unserer monatlichen Treffen.'),
].flat();
