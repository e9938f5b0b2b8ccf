BEGIN TRANSACTION;
CREATE TABLE account (
	id VARCHAR NOT NULL, 
	realm VARCHAR NOT NULL, 
	handle VARCHAR, 
	name VARCHAR NOT NULL, 
	person VARCHAR, 
	blocked BOOLEAN NOT NULL, 
	stopped BOOLEAN NOT NULL, 
	bounced BOOLEAN NOT NULL, proven BOOLEAN DEFAULT 0 NOT NULL, mailbox VARCHAR, daily BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT account_handle UNIQUE (realm, handle)
);
INSERT INTO "account" VALUES('6c8c69b479','mail','anna@example.org','Anna',NULL,0,0,0,1,'anna@example.org',0);
INSERT INTO "account" VALUES('0cceb18ea3','mail','bernd@example.org','Bernd',NULL,0,0,0,1,'bernd@example.org',0);
INSERT INTO "account" VALUES('6f6764a3e9','mail','clara@example.org','Clara',NULL,0,0,0,1,'clara@example.org',1);
INSERT INTO "account" VALUES('4095ddc915','mail','dirk@example.org','Dirk',NULL,0,0,0,0,'dirk@example.org',0);
INSERT INTO "account" VALUES('25cdcfded6','mail','erna@example.org','Erna',NULL,0,1,0,0,'erna@example.org',0);
INSERT INTO "account" VALUES('39b307e733','mail','olaf@example.org','Olaf',NULL,0,0,0,0,'olaf@example.org',0);
INSERT INTO "account" VALUES('820d58458f','mail','paula@example.org','Paula',NULL,0,0,0,0,'paula@example.org',0);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE aside (
	id INTEGER NOT NULL, 
	feed VARCHAR NOT NULL, 
	digest VARCHAR NOT NULL, 
	raw BLOB, 
	arrived DATETIME NOT NULL, 
	too_large BOOLEAN NOT NULL, 
	error VARCHAR NOT NULL, 
	retry BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT aside_digest UNIQUE (feed, digest)
);
CREATE TABLE feed (
	name VARCHAR NOT NULL, 
	first_polled DATETIME NOT NULL, 
	cursor VARCHAR, 
	catching_up VARCHAR(20), 
	unfinished_polls INTEGER NOT NULL, location VARCHAR, 
	PRIMARY KEY (name)
);
INSERT INTO "feed" VALUES('maus','2030-05-01 00:00:04.000000','10',NULL,0,NULL);
CREATE TABLE health (
	feed VARCHAR NOT NULL, 
	duty VARCHAR(20) NOT NULL, 
	worked_at DATETIME, 
	failing_since DATETIME, 
	failures INTEGER NOT NULL, 
	error VARCHAR, 
	reported BOOLEAN NOT NULL, 
	retry_at DATETIME, 
	busy_until DATETIME, 
	PRIMARY KEY (feed, duty)
);
INSERT INTO "health" VALUES('maus','polling','2030-05-01 00:00:38.000000',NULL,0,NULL,0,NULL,NULL);
CREATE TABLE member (
	thread_id INTEGER NOT NULL, 
	account_id VARCHAR NOT NULL, 
	since DATETIME NOT NULL, 
	joined BOOLEAN NOT NULL, 
	invited_by VARCHAR, 
	heard INTEGER NOT NULL, 
	"references" TEXT NOT NULL, wrote_at DATETIME, mailed_at DATETIME, told_of_chat DATETIME, 
	PRIMARY KEY (thread_id, account_id), 
	FOREIGN KEY(account_id) REFERENCES account (id), 
	FOREIGN KEY(thread_id) REFERENCES thread (id)
);
INSERT INTO "member" VALUES(1,'6c8c69b479','2030-05-01 00:00:02.000000',1,NULL,12,'["p1","187e5d93cdfe98f1b125ab6f@example.org","p5","cfc0c0549df56de90832449e@example.org","p10"]','2030-05-01 00:00:36.000000','2030-05-01 00:00:38.000000','2030-05-01 00:00:04.000000');
INSERT INTO "member" VALUES(1,'0cceb18ea3','2030-05-01 00:00:02.000000',1,'6c8c69b479',13,'["p1","9326839192abc29455489364@example.org","p2","4f050e985fdb32a60cadc9bc@example.org","p8"]','2030-05-01 00:00:28.000000','2030-05-01 00:00:38.000000','2030-05-01 00:00:04.000000');
INSERT INTO "member" VALUES(1,'6f6764a3e9','2030-05-01 00:00:02.000000',1,'6c8c69b479',5,'["p1","650c276f801153c7ff5ea268@example.org","p3","af17bb71938d80c8159bc47d@example.org","p4"]','2030-05-01 00:00:14.000000','2030-05-01 00:00:16.000000','2030-05-01 00:00:04.000000');
INSERT INTO "member" VALUES(1,'4095ddc915','2030-05-01 00:00:22.000000',1,NULL,13,'["p1","187e5d93cdfe98f1b125ab6f@example.org","p5","3dea24c9c8ef8433abb39210@example.org","p6"]','2030-05-01 00:00:22.000000','2030-05-01 00:00:38.000000','2030-05-01 00:00:30.000000');
INSERT INTO "member" VALUES(1,'25cdcfded6','2030-05-01 00:00:24.000000',1,NULL,9,'["p1","187e5d93cdfe98f1b125ab6f@example.org","p5","3dea24c9c8ef8433abb39210@example.org","p7"]','2030-05-01 00:00:24.000000','2030-05-01 00:00:26.000000',NULL);
INSERT INTO "member" VALUES(2,'39b307e733','2030-05-01 00:00:32.000000',1,NULL,1,'["p9"]','2030-05-01 00:00:32.000000','2030-05-01 00:00:34.000000','2030-05-01 00:00:34.000000');
INSERT INTO "member" VALUES(2,'820d58458f','2030-05-01 00:00:32.000000',0,'39b307e733',2,'["p9"]',NULL,'2030-05-01 00:00:34.000000','2030-05-01 00:00:34.000000');
CREATE TABLE "news" (
	id INTEGER NOT NULL, 
	thread_id INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	passage TEXT, 
	is_milestone BOOLEAN DEFAULT 1 NOT NULL, 
	state TEXT, 
	rulings TEXT, 
	remarks TEXT, 
	author VARCHAR, 
	maintainer VARCHAR, 
	url VARCHAR, 
	chat VARCHAR, 
	written DATETIME, 
	PRIMARY KEY (id), 
	FOREIGN KEY(thread_id) REFERENCES thread (id)
);
INSERT INTO "news" VALUES(1,1,6,NULL,0,'{"game":{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[[2,1]]},"number":1,"author":"6c8c69b479","movers":["6c8c69b479"],"outcome":null,"turn_is_free":false},"winnable":true,"route":null,"offers":[],"changed_at":"2030-05-01T00:00:18Z","on_show":false,"past":[],"undone":[],"reminded":[],"paused":false,"unclear":false,"hearsay":null,"winner_passed":false}','[{"moved":{"thread":{"game":{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[[2,1]]},"number":1,"author":"6c8c69b479","movers":["6c8c69b479"],"outcome":null,"turn_is_free":false},"winnable":true,"route":null,"offers":[],"changed_at":"2030-05-01T00:00:18Z","on_show":false,"past":[],"undone":[],"reminded":[],"paused":false,"unclear":false,"hearsay":null,"winner_passed":false},"slips":[],"spoiled":false,"obstacle":null}}]','[]','6c8c69b479',NULL,NULL,NULL,NULL);
INSERT INTO "news" VALUES(2,1,10,NULL,0,'{"game":{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[[2,1],[3,1]]},"number":1,"author":"6c8c69b479","movers":["6c8c69b479","0cceb18ea3"],"outcome":null,"turn_is_free":false},"winnable":true,"route":null,"offers":[],"changed_at":"2030-05-01T00:00:28Z","on_show":false,"past":[],"undone":[],"reminded":[],"paused":false,"unclear":false,"hearsay":null,"winner_passed":false}','[{"moved":{"thread":{"game":{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[[2,1],[3,1]]},"number":1,"author":"6c8c69b479","movers":["6c8c69b479","0cceb18ea3"],"outcome":null,"turn_is_free":false},"winnable":true,"route":null,"offers":[],"changed_at":"2030-05-01T00:00:28Z","on_show":false,"past":[],"undone":[],"reminded":[],"paused":false,"unclear":false,"hearsay":null,"winner_passed":false},"slips":[],"spoiled":false,"obstacle":null}}]','[]','0cceb18ea3',NULL,NULL,'Unter uns: das rote Fahrrad','2030-05-01 00:00:28.000000');
INSERT INTO "news" VALUES(3,1,12,NULL,0,'{"game":{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[[2,1],[3,1],[3,2]]},"number":1,"author":"6c8c69b479","movers":["6c8c69b479","0cceb18ea3","6c8c69b479"],"outcome":null,"turn_is_free":false},"winnable":true,"route":null,"offers":[],"changed_at":"2030-05-01T00:00:36Z","on_show":false,"past":[],"undone":[],"reminded":[],"paused":false,"unclear":false,"hearsay":null,"winner_passed":false}','[{"moved":{"thread":{"game":{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[[2,1],[3,1],[3,2]]},"number":1,"author":"6c8c69b479","movers":["6c8c69b479","0cceb18ea3","6c8c69b479"],"outcome":null,"turn_is_free":false},"winnable":true,"route":null,"offers":[],"changed_at":"2030-05-01T00:00:36Z","on_show":false,"past":[],"undone":[],"reminded":[],"paused":false,"unclear":false,"hearsay":null,"winner_passed":false},"slips":[],"spoiled":false,"obstacle":null}}]','[]','6c8c69b479',NULL,NULL,NULL,NULL);
CREATE TABLE outbox (
	id INTEGER NOT NULL, 
	feed VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	purpose VARCHAR(20) NOT NULL, 
	thread_id INTEGER, 
	recipient VARCHAR, 
	subject VARCHAR NOT NULL, 
	"references" TEXT NOT NULL, 
	bodies TEXT NOT NULL, 
	written DATETIME NOT NULL, 
	sent_at DATETIME, 
	deferrals INTEGER NOT NULL, 
	deferred_since DATETIME, 
	retry_at DATETIME, 
	error VARCHAR, 
	set_aside BOOLEAN NOT NULL, shared_text INTEGER, sender_name VARCHAR DEFAULT '' NOT NULL, pictures TEXT DEFAULT '[]' NOT NULL, can_unsubscribe BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(thread_id) REFERENCES thread (id)
);
INSERT INTO "outbox" VALUES(1,'maus','187e5d93cdfe98f1b125ab6f@example.org','reply',1,'anna@example.org','','[]','[]','2030-05-01 00:00:04.000000','2030-05-01 00:00:04.000000',0,NULL,NULL,NULL,0,NULL,'','[]',1);
INSERT INTO "outbox" VALUES(2,'maus','9326839192abc29455489364@example.org','invitation',1,'bernd@example.org','','[]','[]','2030-05-01 00:00:04.000000','2030-05-01 00:00:04.000000',0,NULL,NULL,NULL,0,NULL,'','[]',1);
INSERT INTO "outbox" VALUES(3,'maus','650c276f801153c7ff5ea268@example.org','invitation',1,'clara@example.org','','[]','[]','2030-05-01 00:00:04.000000','2030-05-01 00:00:04.000000',0,NULL,NULL,NULL,0,NULL,'','[]',1);
INSERT INTO "outbox" VALUES(4,'maus','15ea5eba3b09da3b997c9d57@example.org','reply',1,'bernd@example.org','','[]','[]','2030-05-01 00:00:08.000000','2030-05-01 00:00:08.000000',0,NULL,NULL,NULL,0,NULL,'','[]',1);
INSERT INTO "outbox" VALUES(5,'maus','af17bb71938d80c8159bc47d@example.org','reply',1,'clara@example.org','','[]','[]','2030-05-01 00:00:12.000000','2030-05-01 00:00:12.000000',0,NULL,NULL,NULL,0,NULL,'','[]',1);
INSERT INTO "outbox" VALUES(6,'maus','514cd05e9698bc0eba74e6bf@example.org','reply',1,'clara@example.org','','[]','[]','2030-05-01 00:00:16.000000','2030-05-01 00:00:16.000000',0,NULL,NULL,NULL,0,NULL,'','[]',1);
INSERT INTO "outbox" VALUES(7,'maus','3dea24c9c8ef8433abb39210@example.org','reply',1,'anna@example.org','','[]','[]','2030-05-01 00:00:20.000000','2030-05-01 00:00:20.000000',0,NULL,NULL,NULL,0,NULL,'','[]',1);
INSERT INTO "outbox" VALUES(8,'maus','4f050e985fdb32a60cadc9bc@example.org','news',1,'bernd@example.org','','[]','[]','2030-05-01 00:00:20.000000','2030-05-01 00:00:20.000000',0,NULL,NULL,NULL,0,NULL,'','[]',1);
INSERT INTO "outbox" VALUES(9,'maus','8dc40fc22601670ddfaee7be@example.org','reply',1,'erna@example.org','','[]','[]','2030-05-01 00:00:26.000000','2030-05-01 00:00:26.000000',0,NULL,NULL,NULL,0,NULL,'','[]',0);
INSERT INTO "outbox" VALUES(10,'maus','b6264ada332005940bdd3d80@example.org','reply',1,'bernd@example.org','','[]','[]','2030-05-01 00:00:30.000000','2030-05-01 00:00:30.000000',0,NULL,NULL,NULL,0,NULL,'','[]',1);
INSERT INTO "outbox" VALUES(11,'maus','cfc0c0549df56de90832449e@example.org','news',1,'anna@example.org','','[]','[]','2030-05-01 00:00:30.000000','2030-05-01 00:00:30.000000',0,NULL,NULL,NULL,0,NULL,'','[]',1);
INSERT INTO "outbox" VALUES(12,'maus','aefbedcd674687bcfbde8828@example.org','news',1,'dirk@example.org','','[]','[]','2030-05-01 00:00:30.000000','2030-05-01 00:00:30.000000',0,NULL,NULL,NULL,0,NULL,'','[]',1);
INSERT INTO "outbox" VALUES(13,'maus','15fb73e58a3ebdbff555ecff@example.org','reply',2,'olaf@example.org','','[]','[]','2030-05-01 00:00:34.000000','2030-05-01 00:00:34.000000',0,NULL,NULL,NULL,0,NULL,'','[]',1);
INSERT INTO "outbox" VALUES(14,'maus','6cd9975a22c47a1ee3d3d06b@example.org','invitation',2,'paula@example.org','','[]','[]','2030-05-01 00:00:34.000000','2030-05-01 00:00:34.000000',0,NULL,NULL,NULL,0,NULL,'','[]',1);
INSERT INTO "outbox" VALUES(15,'maus','aef7faac8e13e34d7d4a3fb7@example.org','reply',1,'anna@example.org','Re: Maus','["p1","187e5d93cdfe98f1b125ab6f@example.org","p5","cfc0c0549df56de90832449e@example.org","p10"]','[{"markup":"text","content":"Zug 3: Du ziehst nach rechts auf Reihe 3, Spalte 2.\n\nAls Nächstes kommt Zwischenziel 1 (Reihe 3, Spalte 3). Jetzt ist jemand anderes dran.\n\nDer Spielplan zum Kopieren (O ist die Maus):\n\n  01. |S|_|_|_|_|_|_|_|_|_|_|x|\n  02. |o|_|_|_|_|_|_|_|_|_|_|x|\n  03. |o|O|1|_|2|_|3|_|_|_|_|x|\n  04. |_|_|_|_|_|_|4|_|_|_|_|x|\n  05. |_|_|_|_|_|_|5|Z|_|_|_|x|\n\nAntworte mit „!hilfe“, „!täglich“ (eine Mail am Tag) oder „!stop“ (abbestellen).\n"},{"markup":"html","content":"<!DOCTYPE html>\n<html lang=\"de\"><head><meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\"><meta name=\"color-scheme\" content=\"light dark\">\n<style>@media (min-width:600px){pre{font-size:15px!important;letter-spacing:0!important}}</style>\n</head><body><div style=\"font:15px/1.45 system-ui,Arial,sans-serif;max-width:40em;overflow-wrap:break-word\">\n<p><b>Zug 3: Du ziehst nach rechts auf Reihe 3, Spalte 2.</b></p>\n\n<p>Als Nächstes kommt <b>Zwischenziel 1</b> (Reihe 3, Spalte 3). Jetzt ist jemand anderes dran.</p>\n\n<p><img src=\"cid:d6940e114439b5d1@referee.invalid\" alt=\"Bild des Spielplans\" style=\"max-width:100%;max-height:30em;border-radius:6px\"></p>\n\n<p>Der Spielplan zum Kopieren (O ist die Maus):</p>\n\n<pre style=\"font:13px/1.3 Menlo,Consolas,monospace;letter-spacing:-1.7px;white-space:pre;overflow-x:auto;width:fit-content;max-width:100%;padding:2px\">01. |S|_|_|_|_|_|_|_|_|_|_|x|\n02. |o|_|_|_|_|_|_|_|_|_|_|x|\n03. |o|<span style=\"font-weight:bold;color:#d00;background:#fdd;outline:1px solid #e33\">O</span>|1|_|2|_|3|_|_|_|_|x|\n04. |_|_|_|_|_|_|4|_|_|_|_|x|\n05. |_|_|_|_|_|_|5|Z|_|_|_|x|</pre>\n\n<p style=\"font-size:13px;color:#888\">Antworte mit „!hilfe“, „!täglich“ (eine Mail am Tag) oder „!stop“ (abbestellen).</p>\n</div></body></html>\n"}]','2030-05-01 00:00:38.000000',NULL,1,'2030-05-01 00:00:38.000000','2030-05-01 00:01:38.000000','451 Later.',0,NULL,'Mausspiel-Schiedsrichter','["eJzTKwtW0MOAdQp1FVx6pWW4pYIU9HxyFfQMQWJGIMIYRR5ZiwlOGVMFvSi4FACKcRvW"]',1);
INSERT INTO "outbox" VALUES(16,'maus','184998a16bb7fde0a562d6f3@example.org','news',1,'bernd@example.org','','[]','[]','2030-05-01 00:00:38.000000','2030-05-01 00:00:38.000000',0,NULL,NULL,NULL,0,NULL,'','[]',1);
INSERT INTO "outbox" VALUES(17,'maus','76bd00e14fa90630f5518710@example.org','news',1,'dirk@example.org','Re: Maus','["p1","187e5d93cdfe98f1b125ab6f@example.org","p5","3dea24c9c8ef8433abb39210@example.org","p6"]','[]','2030-05-01 00:00:38.000000',NULL,1,'2030-05-01 00:00:38.000000','2030-05-01 00:01:38.000000','451 Later.',0,1,'Mausspiel-Schiedsrichter','[]',1);
CREATE TABLE post (
	id INTEGER NOT NULL, 
	feed VARCHAR NOT NULL, 
	"key" VARCHAR NOT NULL, 
	thread_id INTEGER, 
	account_id VARCHAR, 
	arrived DATETIME NOT NULL, 
	reply_to VARCHAR, 
	url VARCHAR, 
	game INTEGER NOT NULL, 
	shown TEXT NOT NULL, 
	shown_at DATETIME, 
	editable VARCHAR, 
	wording VARCHAR, 
	content TEXT, copy_of INTEGER, 
	PRIMARY KEY (id), 
	FOREIGN KEY(account_id) REFERENCES account (id), 
	FOREIGN KEY(thread_id) REFERENCES thread (id), 
	CONSTRAINT post_key UNIQUE (feed, "key")
);
INSERT INTO "post" VALUES(1,'maus','p1',1,'6c8c69b479','2030-05-01 00:00:02.000000',NULL,NULL,1,'{"moment":[1,0,"e3b0c4"],"boards":[2068172165],"rows":[1225614330,3002805618,3086049523,3502822123,3547631166],"red":[],"phrases":[],"quoted":[],"bold":[],"edited":[]}',NULL,NULL,NULL,'{"id":"p1","author":{"account":"anna@example.org","name":"Anna"},"arrived":"2030-05-01T00:00:02Z","bodies":[{"markup":"text","content":"\n01. |S|_|_|_|_|_|_|_|_|_|_|x|\n02. |_|_|_|_|_|_|_|_|_|_|_|x|\n03. |_|_|1|_|2|_|3|_|_|_|_|x|\n04. |_|_|_|_|_|_|4|_|_|_|_|x|\n05. |_|_|_|_|_|_|5|Z|_|_|_|x|\n"}],"attachments":[],"reply_to":null,"references":[],"subject":"Maus","recipients":[{"account":"bernd@example.org","name":"Bernd"},{"account":"clara@example.org","name":"Clara"}],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}',NULL);
INSERT INTO "post" VALUES(2,'maus','187e5d93cdfe98f1b125ab6f@example.org',1,NULL,'2030-05-01 00:00:04.000000',NULL,NULL,1,'{"moment":[1,0,"e3b0c4"],"boards":[2068172165],"rows":[1225614330,3002805618,3086049523,3502822123,3547631166],"red":[],"phrases":[257346186,536000626,1175676752,1304355467,2004996291,2228347021,2229362823,2886263385,3393416925,3574887920,4228539685],"quoted":[],"bold":[],"edited":[]}','2030-05-01 00:00:04.000000',NULL,NULL,NULL,NULL);
INSERT INTO "post" VALUES(3,'maus','9326839192abc29455489364@example.org',1,NULL,'2030-05-01 00:00:04.000000',NULL,NULL,1,'{"moment":[1,0,"e3b0c4"],"boards":[2068172165],"rows":[1225614330,3002805618,3086049523,3502822123,3547631166],"red":[],"phrases":[257346186,536000626,1304355467,2004996291,2228347021,2886263385,3372971480,3393416925,3745181474,4228539685],"quoted":[],"bold":[],"edited":[]}','2030-05-01 00:00:04.000000',NULL,NULL,NULL,NULL);
INSERT INTO "post" VALUES(4,'maus','650c276f801153c7ff5ea268@example.org',1,NULL,'2030-05-01 00:00:04.000000',NULL,NULL,0,'{"moment":null,"boards":[],"rows":[],"red":[],"phrases":[],"quoted":null,"bold":[],"edited":[]}',NULL,NULL,NULL,NULL,3);
INSERT INTO "post" VALUES(5,'maus','p2',1,'0cceb18ea3','2030-05-01 00:00:06.000000','9326839192abc29455489364@example.org',NULL,1,'{"moment":[1,0,"e3b0c4"],"boards":[],"rows":[],"red":[],"phrases":[1689852086],"quoted":[],"bold":[],"edited":[]}',NULL,NULL,NULL,'{"id":"p2","author":{"account":"bernd@example.org","name":"Bernd"},"arrived":"2030-05-01T00:00:06Z","bodies":[{"markup":"text","content":"!stand"}],"attachments":[],"reply_to":"9326839192abc29455489364@example.org","references":["p1","9326839192abc29455489364@example.org"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}',NULL);
INSERT INTO "post" VALUES(6,'maus','15ea5eba3b09da3b997c9d57@example.org',1,NULL,'2030-05-01 00:00:08.000000',NULL,NULL,1,'{"moment":[1,0,"e3b0c4"],"boards":[2068172165],"rows":[1225614330,3002805618,3086049523,3502822123,3547631166],"red":[],"phrases":[257346186,2228347021,2229362823,2548378621,3393416925,4228539685],"quoted":[],"bold":[],"edited":[]}','2030-05-01 00:00:08.000000',NULL,NULL,NULL,NULL);
INSERT INTO "post" VALUES(7,'maus','p3',1,'6f6764a3e9','2030-05-01 00:00:10.000000','650c276f801153c7ff5ea268@example.org',NULL,1,'{"moment":[1,0,"e3b0c4"],"boards":[],"rows":[],"red":[],"phrases":[1689852086],"quoted":[],"bold":[],"edited":[]}',NULL,NULL,NULL,'{"id":"p3","author":{"account":"clara@example.org","name":"Clara"},"arrived":"2030-05-01T00:00:10Z","bodies":[{"markup":"text","content":"!stand"}],"attachments":[],"reply_to":"650c276f801153c7ff5ea268@example.org","references":["p1","650c276f801153c7ff5ea268@example.org"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}',NULL);
INSERT INTO "post" VALUES(8,'maus','af17bb71938d80c8159bc47d@example.org',1,NULL,'2030-05-01 00:00:12.000000',NULL,NULL,1,'{"moment":[1,0,"e3b0c4"],"boards":[2068172165],"rows":[1225614330,3002805618,3086049523,3502822123,3547631166],"red":[],"phrases":[257346186,2228347021,2229362823,2548378621,3393416925,4228539685],"quoted":[],"bold":[],"edited":[]}','2030-05-01 00:00:12.000000',NULL,NULL,NULL,NULL);
INSERT INTO "post" VALUES(9,'maus','p4',1,'6f6764a3e9','2030-05-01 00:00:14.000000','af17bb71938d80c8159bc47d@example.org',NULL,1,'{"moment":[1,0,"e3b0c4"],"boards":[],"rows":[],"red":[],"phrases":[572347562],"quoted":[],"bold":[],"edited":[]}',NULL,NULL,NULL,'{"id":"p4","author":{"account":"clara@example.org","name":"Clara"},"arrived":"2030-05-01T00:00:14Z","bodies":[{"markup":"text","content":"!täglich"}],"attachments":[],"reply_to":"af17bb71938d80c8159bc47d@example.org","references":["p1","650c276f801153c7ff5ea268@example.org","p3","af17bb71938d80c8159bc47d@example.org"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}',NULL);
INSERT INTO "post" VALUES(10,'maus','514cd05e9698bc0eba74e6bf@example.org',1,NULL,'2030-05-01 00:00:16.000000',NULL,NULL,1,'{"moment":[1,0,"e3b0c4"],"boards":[2068172165],"rows":[1225614330,3002805618,3086049523,3502822123,3547631166],"red":[],"phrases":[257346186,2228347021,2229362823,2794386512,3393416925,3432309081],"quoted":[],"bold":[],"edited":[]}','2030-05-01 00:00:16.000000',NULL,NULL,NULL,NULL);
INSERT INTO "post" VALUES(11,'maus','p5',1,'6c8c69b479','2030-05-01 00:00:18.000000','187e5d93cdfe98f1b125ab6f@example.org',NULL,1,'{"moment":[1,1,"25dfd2"],"boards":[],"rows":[],"red":[],"phrases":[3902451096],"quoted":[],"bold":[],"edited":[]}',NULL,NULL,NULL,'{"id":"p5","author":{"account":"anna@example.org","name":"Anna"},"arrived":"2030-05-01T00:00:18Z","bodies":[{"markup":"text","content":"!runter\n"}],"attachments":[],"reply_to":"187e5d93cdfe98f1b125ab6f@example.org","references":["p1","187e5d93cdfe98f1b125ab6f@example.org"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}',NULL);
INSERT INTO "post" VALUES(12,'maus','3dea24c9c8ef8433abb39210@example.org',1,NULL,'2030-05-01 00:00:20.000000',NULL,NULL,1,'{"moment":[1,1,"25dfd2"],"boards":[1163513736],"rows":[1225614330,2798787446,3086049523,3502822123,3547631166],"red":[],"phrases":[2079462519,2306549038,3816061382,4228539685],"quoted":[],"bold":[],"edited":[]}','2030-05-01 00:00:20.000000',NULL,NULL,NULL,NULL);
INSERT INTO "post" VALUES(13,'maus','4f050e985fdb32a60cadc9bc@example.org',1,NULL,'2030-05-01 00:00:20.000000',NULL,NULL,1,'{"moment":[1,1,"25dfd2"],"boards":[1163513736],"rows":[1225614330,2798787446,3086049523,3502822123,3547631166],"red":[],"phrases":[257346186,678357320,2220442277,2228347021,3816061382,4228539685],"quoted":[],"bold":[],"edited":[]}','2030-05-01 00:00:20.000000',NULL,NULL,NULL,NULL);
INSERT INTO "post" VALUES(14,'maus','p6',1,'4095ddc915','2030-05-01 00:00:22.000000','3dea24c9c8ef8433abb39210@example.org',NULL,1,'{"moment":[1,1,"25dfd2"],"boards":[],"rows":[],"red":[],"phrases":[2722356213],"quoted":[],"bold":[],"edited":[]}',NULL,NULL,NULL,'{"id":"p6","author":{"account":"dirk@example.org","name":"Dirk"},"arrived":"2030-05-01T00:00:22Z","bodies":[{"markup":"text","content":"Ich schaue zu"}],"attachments":[],"reply_to":"3dea24c9c8ef8433abb39210@example.org","references":["p1","187e5d93cdfe98f1b125ab6f@example.org","p5","3dea24c9c8ef8433abb39210@example.org"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}',NULL);
INSERT INTO "post" VALUES(15,'maus','p7',1,'25cdcfded6','2030-05-01 00:00:24.000000','3dea24c9c8ef8433abb39210@example.org',NULL,1,'{"moment":[1,1,"25dfd2"],"boards":[],"rows":[],"red":[],"phrases":[3109426870],"quoted":[],"bold":[],"edited":[]}',NULL,NULL,NULL,'{"id":"p7","author":{"account":"erna@example.org","name":"Erna"},"arrived":"2030-05-01T00:00:24Z","bodies":[{"markup":"text","content":"!stop"}],"attachments":[],"reply_to":"3dea24c9c8ef8433abb39210@example.org","references":["p1","187e5d93cdfe98f1b125ab6f@example.org","p5","3dea24c9c8ef8433abb39210@example.org"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}',NULL);
INSERT INTO "post" VALUES(16,'maus','8dc40fc22601670ddfaee7be@example.org',1,NULL,'2030-05-01 00:00:26.000000',NULL,NULL,1,'{"moment":[1,1,"25dfd2"],"boards":[1163513736],"rows":[1225614330,2798787446,3086049523,3502822123,3547631166],"red":[],"phrases":[140341911,257346186,678357320,1258915633,1820579527,2228347021],"quoted":[],"bold":[],"edited":[]}','2030-05-01 00:00:26.000000',NULL,NULL,NULL,NULL);
INSERT INTO "post" VALUES(17,'maus','p8',1,'0cceb18ea3','2030-05-01 00:00:28.000000','4f050e985fdb32a60cadc9bc@example.org',NULL,1,'{"moment":[1,2,"03b5b7"],"boards":[],"rows":[],"red":[],"phrases":[3135046352,3902451096],"quoted":[],"bold":[],"edited":[]}',NULL,NULL,NULL,'{"id":"p8","author":{"account":"bernd@example.org","name":"Bernd"},"arrived":"2030-05-01T00:00:28Z","bodies":[{"markup":"text","content":"!runter\nUnter uns: das rote Fahrrad"}],"attachments":[],"reply_to":"4f050e985fdb32a60cadc9bc@example.org","references":["p1","9326839192abc29455489364@example.org","p2","4f050e985fdb32a60cadc9bc@example.org"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}',NULL);
INSERT INTO "post" VALUES(18,'maus','b6264ada332005940bdd3d80@example.org',1,NULL,'2030-05-01 00:00:30.000000',NULL,NULL,1,'{"moment":[1,2,"03b5b7"],"boards":[1090509950],"rows":[1562662398,2798787446,3086049523,3502822123,3547631166],"red":[],"phrases":[676845290,2079462519,3816061382,4228539685],"quoted":[],"bold":[],"edited":[]}','2030-05-01 00:00:30.000000',NULL,NULL,NULL,NULL);
INSERT INTO "post" VALUES(19,'maus','cfc0c0549df56de90832449e@example.org',1,NULL,'2030-05-01 00:00:30.000000',NULL,NULL,1,'{"moment":[1,2,"03b5b7"],"boards":[1090509950],"rows":[1562662398,2798787446,3086049523,3502822123,3547631166],"red":[],"phrases":[257346186,862046057,2228347021,3238435602,3807860365,3816061382,4228539685],"quoted":[],"bold":[],"edited":[]}','2030-05-01 00:00:30.000000',NULL,NULL,NULL,NULL);
INSERT INTO "post" VALUES(20,'maus','aefbedcd674687bcfbde8828@example.org',1,NULL,'2030-05-01 00:00:30.000000',NULL,NULL,1,'{"moment":[1,2,"03b5b7"],"boards":[1090509950],"rows":[1562662398,2798787446,3086049523,3502822123,3547631166],"red":[],"phrases":[257346186,536000626,1175676752,1304355467,2004996291,2220442277,2228347021,2886263385,3238435602,3807860365,3816061382,4228539685],"quoted":[],"bold":[],"edited":[]}','2030-05-01 00:00:30.000000',NULL,NULL,NULL,NULL);
INSERT INTO "post" VALUES(21,'maus','p9',2,'39b307e733','2030-05-01 00:00:32.000000',NULL,NULL,1,'{"moment":[1,0,"e3b0c4"],"boards":[],"rows":[],"red":[],"phrases":[3977840973],"quoted":[],"bold":[],"edited":[]}',NULL,NULL,NULL,'{"id":"p9","author":{"account":"olaf@example.org","name":"Olaf"},"arrived":"2030-05-01T00:00:32Z","bodies":[{"markup":"text","content":"!neu klein"}],"attachments":[],"reply_to":null,"references":[],"subject":"Büro","recipients":[{"account":"paula@example.org","name":"Paula"}],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}',NULL);
INSERT INTO "post" VALUES(22,'maus','15fb73e58a3ebdbff555ecff@example.org',2,NULL,'2030-05-01 00:00:34.000000',NULL,NULL,1,'{"moment":[1,0,"e3b0c4"],"boards":[1190642295],"rows":[643462980,2069408366,2100451608,2111452464,3359533053,3442748028,3681156349],"red":[],"phrases":[257346186,536000626,584190208,1175676752,1304355467,2004996291,2228347021,2886263385,3225746157,3393416925,4228539685],"quoted":[],"bold":[],"edited":[]}','2030-05-01 00:00:34.000000',NULL,NULL,NULL,NULL);
INSERT INTO "post" VALUES(23,'maus','6cd9975a22c47a1ee3d3d06b@example.org',2,NULL,'2030-05-01 00:00:34.000000',NULL,NULL,1,'{"moment":[1,0,"e3b0c4"],"boards":[1190642295],"rows":[643462980,2069408366,2100451608,2111452464,3359533053,3442748028,3681156349],"red":[],"phrases":[257346186,344753803,536000626,1304355467,2004996291,2228347021,2886263385,3372971480,3393416925,4228539685],"quoted":[],"bold":[],"edited":[]}','2030-05-01 00:00:34.000000',NULL,NULL,NULL,NULL);
INSERT INTO "post" VALUES(24,'maus','p10',1,'6c8c69b479','2030-05-01 00:00:36.000000','cfc0c0549df56de90832449e@example.org',NULL,1,'{"moment":[1,3,"c9ca79"],"boards":[],"rows":[],"red":[],"phrases":[1274194773],"quoted":[],"bold":[],"edited":[]}',NULL,NULL,NULL,'{"id":"p10","author":{"account":"anna@example.org","name":"Anna"},"arrived":"2030-05-01T00:00:36Z","bodies":[{"markup":"text","content":"!rechts\n"}],"attachments":[],"reply_to":"cfc0c0549df56de90832449e@example.org","references":["p1","187e5d93cdfe98f1b125ab6f@example.org","p5","cfc0c0549df56de90832449e@example.org"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}',NULL);
INSERT INTO "post" VALUES(25,'maus','aef7faac8e13e34d7d4a3fb7@example.org',1,NULL,'2030-05-01 00:00:38.000000',NULL,NULL,1,'{"moment":[1,3,"c9ca79"],"boards":[3871029689],"rows":[1968053986,2798787446,3086049523,3502822123,3547631166],"red":[],"phrases":[2079462519,3816061382,4174060363,4228539685],"quoted":[],"bold":[],"edited":[]}',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "post" VALUES(26,'maus','184998a16bb7fde0a562d6f3@example.org',1,NULL,'2030-05-01 00:00:38.000000',NULL,NULL,1,'{"moment":[1,3,"c9ca79"],"boards":[3871029689],"rows":[1968053986,2798787446,3086049523,3502822123,3547631166],"red":[],"phrases":[678357320,930211134,1449979211,2228347021,3816061382,4228539685],"quoted":[],"bold":[],"edited":[]}','2030-05-01 00:00:38.000000',NULL,NULL,NULL,NULL);
INSERT INTO "post" VALUES(27,'maus','76bd00e14fa90630f5518710@example.org',1,NULL,'2030-05-01 00:00:38.000000',NULL,NULL,0,'{"moment":null,"boards":[],"rows":[],"red":[],"phrases":[],"quoted":null,"bold":[],"edited":[]}',NULL,NULL,NULL,NULL,26);
CREATE TABLE ruling (
	id INTEGER NOT NULL, 
	feed VARCHAR NOT NULL, 
	thread_id INTEGER, 
	post_id INTEGER, 
	account_id VARCHAR, 
	maintainer VARCHAR, 
	at DATETIME NOT NULL, 
	verdict VARCHAR(20) NOT NULL, 
	reason VARCHAR, 
	mouse TEXT, 
	winnable BOOLEAN, 
	text VARCHAR, 
	game_number INTEGER NOT NULL, 
	game TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(account_id) REFERENCES account (id), 
	FOREIGN KEY(post_id) REFERENCES post (id), 
	FOREIGN KEY(thread_id) REFERENCES thread (id)
);
INSERT INTO "ruling" VALUES(1,'maus',1,1,'6c8c69b479',NULL,'2030-05-01 00:00:02.000000','started',NULL,'[1,1]',1,'Spiel 1 beginnt! Der Spielplan kommt von dir. Es gibt einen Weg ins Ziel, ihr müsst ihn nur finden.

So geht das Spiel:

  • Ihr führt die Maus gemeinsam vom Start S über die Zwischenziele 1 bis 5 zum Ziel Z.
  • Jeder Zug geht ein Feld weit, nie schräg und nie auf ein Feld, auf dem sie schon war. Niemand zieht zweimal hintereinander.
  • Jedes x ist eine Katze. Wer die Maus auf oder neben eine Katze zieht, auch schräg daneben, verliert.

Was du ab jetzt sonst noch in deine Mails schreibst, etwa einen Gruß, gebe ich mit dem nächsten Zug an die anderen in dieser Runde weiter.

Als Nächstes kommt Zwischenziel 1 (Reihe 3, Spalte 3). Ziehen dürfen alle.

Zum Ziehen antworte mit „!runter“ oder „!rechts“.

Spiel 1 zum Kopieren. Die Maus wartet auf S in Reihe 1, Spalte 1:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|

Antworte mit „!hilfe“, „!täglich“ (eine Mail am Tag) oder „!stop“ (abbestellen).
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[]},"number":1,"author":"6c8c69b479","movers":[],"outcome":null,"turn_is_free":false}');
INSERT INTO "ruling" VALUES(2,'maus',1,5,'0cceb18ea3',NULL,'2030-05-01 00:00:06.000000','answered',NULL,'[1,1]',1,'Hier ist der aktuelle Stand.

Als Nächstes kommt Zwischenziel 1 (Reihe 3, Spalte 3). Ziehen dürfen alle.

Zum Ziehen antworte mit „!runter“ oder „!rechts“.

Spiel 1 zum Kopieren. Die Maus wartet auf S in Reihe 1, Spalte 1:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|

Antworte mit „!hilfe“, „!täglich“ (eine Mail am Tag) oder „!stop“ (abbestellen).
',1,NULL);
INSERT INTO "ruling" VALUES(3,'maus',1,7,'6f6764a3e9',NULL,'2030-05-01 00:00:10.000000','answered',NULL,'[1,1]',1,'Hier ist der aktuelle Stand.

Als Nächstes kommt Zwischenziel 1 (Reihe 3, Spalte 3). Ziehen dürfen alle.

Zum Ziehen antworte mit „!runter“ oder „!rechts“.

Spiel 1 zum Kopieren. Die Maus wartet auf S in Reihe 1, Spalte 1:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|

Antworte mit „!hilfe“, „!täglich“ (eine Mail am Tag) oder „!stop“ (abbestellen).
',1,NULL);
INSERT INTO "ruling" VALUES(4,'maus',1,9,'6f6764a3e9',NULL,'2030-05-01 00:00:14.000000','answered',NULL,'[1,1]',1,'Du bekommst die neuen Züge jetzt einmal am Tag. Wenn ein Spiel beginnt oder endet, schreibe ich sofort.

Als Nächstes kommt Zwischenziel 1 (Reihe 3, Spalte 3). Ziehen dürfen alle.

Zum Ziehen antworte mit „!runter“ oder „!rechts“.

Spiel 1 zum Kopieren. Die Maus wartet auf S in Reihe 1, Spalte 1:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|

Antworte mit „!hilfe“, „!start“ (wieder jeder Zug) oder „!stop“ (abbestellen).
',1,NULL);
INSERT INTO "ruling" VALUES(5,'maus',1,11,'6c8c69b479',NULL,'2030-05-01 00:00:18.000000','moved',NULL,'[2,1]',1,'Zug 1: Du ziehst nach unten auf Reihe 2, Spalte 1.

Als Nächstes kommt Zwischenziel 1 (Reihe 3, Spalte 3). Jetzt ist jemand anderes dran.

Der Spielplan zum Kopieren (O ist die Maus):

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |O|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|

Antworte mit „!hilfe“, „!täglich“ (eine Mail am Tag) oder „!stop“ (abbestellen).
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[[2,1]]},"number":1,"author":"6c8c69b479","movers":["6c8c69b479"],"outcome":null,"turn_is_free":false}');
INSERT INTO "ruling" VALUES(6,'maus',1,14,'4095ddc915',NULL,'2030-05-01 00:00:22.000000','ignored',NULL,'[2,1]',1,NULL,1,NULL);
INSERT INTO "ruling" VALUES(7,'maus',1,15,'25cdcfded6',NULL,'2030-05-01 00:00:24.000000','answered',NULL,'[2,1]',1,'Du bekommst von mir keine Neuigkeiten mehr. Wer es sich anders überlegt, antwortet auf diese Mail mit „!start“.

Als Nächstes kommt Zwischenziel 1 (Reihe 3, Spalte 3). Ziehen dürfen alle außer Anna.

Zum Ziehen antworte mit „!runter“ oder „!rechts“.

Spiel 1 nach Zug 1 zum Kopieren. Die Maus (O) steht in Reihe 2, Spalte 1:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |O|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|

Antworte mit „!hilfe“, wenn du die Anleitung brauchst.
',1,NULL);
INSERT INTO "ruling" VALUES(8,'maus',1,17,'0cceb18ea3',NULL,'2030-05-01 00:00:28.000000','moved',NULL,'[3,1]',1,'Zug 2: Du ziehst nach unten auf Reihe 3, Spalte 1.

Als Nächstes kommt Zwischenziel 1 (Reihe 3, Spalte 3). Jetzt ist jemand anderes dran.

Der Spielplan zum Kopieren (O ist die Maus):

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |o|_|_|_|_|_|_|_|_|_|_|x|
  03. |O|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|

Antworte mit „!hilfe“, „!täglich“ (eine Mail am Tag) oder „!stop“ (abbestellen).
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[[2,1],[3,1]]},"number":1,"author":"6c8c69b479","movers":["6c8c69b479","0cceb18ea3"],"outcome":null,"turn_is_free":false}');
INSERT INTO "ruling" VALUES(9,'maus',2,21,'39b307e733',NULL,'2030-05-01 00:00:32.000000','started',NULL,'[1,1]',1,'Spiel 1 beginnt! Du hast dir einen neuen Spielplan gewünscht. Es gibt einen Weg ins Ziel, ihr müsst ihn nur finden.

So geht das Spiel:

  • Ihr führt die Maus gemeinsam vom Start S über die Zwischenziele 1 bis 5 zum Ziel Z.
  • Jeder Zug geht ein Feld weit, nie schräg und nie auf ein Feld, auf dem sie schon war. Niemand zieht zweimal hintereinander.
  • Jedes x ist eine Katze. Wer die Maus auf oder neben eine Katze zieht, auch schräg daneben, verliert.

Was du ab jetzt sonst noch in deine Mails schreibst, etwa einen Gruß, gebe ich mit dem nächsten Zug an die anderen in dieser Runde weiter.

Als Nächstes kommt Zwischenziel 1 (Reihe 2, Spalte 4). Ziehen dürfen alle.

Zum Ziehen antworte mit „!runter“ oder „!rechts“.

Spiel 1 zum Kopieren. Die Maus wartet auf S in Reihe 1, Spalte 1:

  01. |S|_|_|_|_|_|_|_|_|_|x|_|
  02. |_|_|_|1|_|_|_|_|_|_|_|x|
  03. |x|_|_|_|_|3|_|_|4|_|_|_|
  04. |x|_|_|_|_|_|_|_|_|_|_|_|
  05. |_|_|_|_|_|_|_|_|_|_|x|_|
  06. |_|_|2|_|_|_|x|_|5|_|_|_|
  07. |_|_|_|_|_|_|x|_|_|_|_|Z|

Antworte mit „!hilfe“, „!täglich“ (eine Mail am Tag) oder „!stop“ (abbestellen).
',1,'{"position":{"board":{"rows":["S_________x_","___1_______x","x____3__4___","x___________","__________x_","__2___x_5___","______x____Z"]},"danger":"around","trail":[]},"number":1,"author":null,"movers":[],"outcome":null,"turn_is_free":false}');
INSERT INTO "ruling" VALUES(10,'maus',1,24,'6c8c69b479',NULL,'2030-05-01 00:00:36.000000','moved',NULL,'[3,2]',1,'Zug 3: Du ziehst nach rechts auf Reihe 3, Spalte 2.

Als Nächstes kommt Zwischenziel 1 (Reihe 3, Spalte 3). Jetzt ist jemand anderes dran.

Der Spielplan zum Kopieren (O ist die Maus):

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |o|_|_|_|_|_|_|_|_|_|_|x|
  03. |o|O|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|

Antworte mit „!hilfe“, „!täglich“ (eine Mail am Tag) oder „!stop“ (abbestellen).
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[[2,1],[3,1],[3,2]]},"number":1,"author":"6c8c69b479","movers":["6c8c69b479","0cceb18ea3","6c8c69b479"],"outcome":null,"turn_is_free":false}');
CREATE TABLE score (
	id INTEGER NOT NULL, 
	thread_id INTEGER NOT NULL, 
	account_id VARCHAR NOT NULL, 
	last_game INTEGER NOT NULL, 
	wins INTEGER NOT NULL, 
	steps INTEGER NOT NULL, 
	losses INTEGER NOT NULL, 
	boards INTEGER NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT score_player UNIQUE (thread_id, account_id), 
	FOREIGN KEY(thread_id) REFERENCES thread (id)
);
CREATE TABLE shared_text (
	id INTEGER NOT NULL, 
	bodies TEXT NOT NULL, 
	pictures TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "shared_text" VALUES(1,'[{"markup":"text","content":"Zug 3: Anna zieht nach rechts auf Reihe 3, Spalte 2.\n\nAls Nächstes kommt Zwischenziel 1 (Reihe 3, Spalte 3). Ziehen dürfen alle außer Anna.\n\nZum Ziehen antworte mit „!hoch“, „!runter“ oder „!rechts“.\n\nDer Spielplan zum Kopieren (O ist die Maus):\n\n  01. |S|_|_|_|_|_|_|_|_|_|_|x|\n  02. |o|_|_|_|_|_|_|_|_|_|_|x|\n  03. |o|O|1|_|2|_|3|_|_|_|_|x|\n  04. |_|_|_|_|_|_|4|_|_|_|_|x|\n  05. |_|_|_|_|_|_|5|Z|_|_|_|x|\n\nAntworte mit „!hilfe“, „!täglich“ (eine Mail am Tag) oder „!stop“ (abbestellen).\n"},{"markup":"html","content":"<!DOCTYPE html>\n<html lang=\"de\"><head><meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\"><meta name=\"color-scheme\" content=\"light dark\">\n<style>@media (min-width:600px){pre{font-size:15px!important;letter-spacing:0!important}}</style>\n</head><body><div style=\"font:15px/1.45 system-ui,Arial,sans-serif;max-width:40em;overflow-wrap:break-word\">\n<p><b>Zug 3: Anna zieht nach rechts auf Reihe 3, Spalte 2.</b></p>\n\n<p>Als Nächstes kommt <b>Zwischenziel 1</b> (Reihe 3, Spalte 3). Ziehen dürfen alle außer Anna.</p>\n\n<p><img src=\"cid:d6940e114439b5d1@referee.invalid\" alt=\"Bild des Spielplans\" style=\"max-width:100%;max-height:30em;border-radius:6px\"></p>\n\n<p>Zum Ziehen antippen und die Mail abschicken:<br>\n<a class=\"moz-txt-button\" href=\"mailto:referee@example.org?subject=Re%3A%20Maus&amp;body=%21hoch%0D%0A%5B%231.3.c9ca79-7d83611f9c20d9e9c35b-up%5D%0D%0A\" style=\"display:inline-block;margin-top:4px;padding:9px 6px;border:2px solid #25b;border-radius:6px;background:#25b;color:#fff;text-decoration:none\">▴ hoch</a>\n<a class=\"moz-txt-button\" href=\"mailto:referee@example.org?subject=Re%3A%20Maus&amp;body=%21runter%0D%0A%5B%231.3.c9ca79-7d83611f9c20d9e9c35b-down%5D%0D%0A\" style=\"display:inline-block;margin-top:4px;padding:9px 6px;border:2px solid #25b;border-radius:6px;background:#25b;color:#fff;text-decoration:none\">▾ runter</a>\n<a class=\"moz-txt-button\" href=\"mailto:referee@example.org?subject=Re%3A%20Maus&amp;body=%21rechts%0D%0A%5B%231.3.c9ca79-7d83611f9c20d9e9c35b-right%5D%0D%0A\" style=\"display:inline-block;margin-top:4px;padding:9px 6px;border:2px solid #25b;border-radius:6px;background:#25b;color:#fff;text-decoration:none\">rechts ▸</a>\n</p>\n\n<p>Der Spielplan zum Kopieren (O ist die Maus):</p>\n\n<pre style=\"font:13px/1.3 Menlo,Consolas,monospace;letter-spacing:-1.7px;white-space:pre;overflow-x:auto;width:fit-content;max-width:100%;padding:2px\">01. |S|_|_|_|_|_|_|_|_|_|_|x|\n02. |o|_|_|_|_|_|_|_|_|_|_|x|\n03. |o|<span style=\"font-weight:bold;color:#d00;background:#fdd;outline:1px solid #e33\">O</span>|1|_|2|_|3|_|_|_|_|x|\n04. |_|_|_|_|_|_|4|_|_|_|_|x|\n05. |_|_|_|_|_|_|5|Z|_|_|_|x|</pre>\n\n<p style=\"font-size:13px;color:#888\">Antworte mit „!hilfe“, „!täglich“ (eine Mail am Tag) oder „!stop“ (abbestellen).</p>\n</div></body></html>\n"}]','["eJzTKwtW0MOAdQp1FVx6pWW4pYIU9HxyFfQMQWJGIMIYRR5ZiwlOGVMFvSi4FACKcRvW"]');
CREATE TABLE thread (
	id INTEGER NOT NULL, 
	feed VARCHAR NOT NULL, 
	token VARCHAR NOT NULL, 
	opened DATETIME NOT NULL, 
	opened_by VARCHAR, 
	active_at DATETIME NOT NULL, 
	subject VARCHAR NOT NULL, 
	"references" TEXT NOT NULL, 
	mailing_list VARCHAR, 
	state TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	due_at DATETIME, 
	has_news BOOLEAN NOT NULL, 
	catching_up VARCHAR(20), news_waits_until DATETIME, 
	PRIMARY KEY (id), 
	UNIQUE (token)
);
INSERT INTO "thread" VALUES(1,'maus','7d83611f9c20d9e9c35b','2030-05-01 00:00:02.000000','6c8c69b479','2030-05-01 00:00:36.000000','Maus','["p1","187e5d93cdfe98f1b125ab6f@example.org","p5","cfc0c0549df56de90832449e@example.org","p10"]',NULL,'{"game":{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[[2,1],[3,1],[3,2]]},"number":1,"author":"6c8c69b479","movers":["6c8c69b479","0cceb18ea3","6c8c69b479"],"outcome":null,"turn_is_free":false},"winnable":true,"route":[[1,1],[2,1],[3,1],[3,2],[3,3],[3,4],[3,5],[3,6],[3,7],[4,7],[5,7],[5,8]],"offers":[],"changed_at":"2030-05-01T00:00:36Z","on_show":false,"past":[],"undone":[],"reminded":[],"paused":false,"unclear":false,"hearsay":null,"winner_passed":false}',13,NULL,1,NULL,'2030-05-02 00:00:16.000000');
INSERT INTO "thread" VALUES(2,'maus','6b1b6c5d437b76625d90','2030-05-01 00:00:32.000000','39b307e733','2030-05-01 00:00:32.000000','Büro','["p9"]',NULL,'{"game":{"position":{"board":{"rows":["S_________x_","___1_______x","x____3__4___","x___________","__________x_","__2___x_5___","______x____Z"]},"danger":"around","trail":[]},"number":1,"author":null,"movers":[],"outcome":null,"turn_is_free":false},"winnable":true,"route":[[1,1],[1,2],[1,3],[1,4],[2,4],[2,3],[3,3],[4,3],[5,3],[6,3],[6,4],[6,5],[5,5],[4,5],[4,6],[3,6],[3,7],[3,8],[3,9],[4,9],[5,9],[6,9],[7,9],[7,10],[7,11],[7,12]],"offers":[],"changed_at":"2030-05-01T00:00:32Z","on_show":false,"past":[],"undone":[],"reminded":[],"paused":false,"unclear":false,"hearsay":null,"winner_passed":false}',2,NULL,0,NULL,NULL);
CREATE INDEX ix_account_person ON account (person);
CREATE INDEX thread_news ON thread (feed, has_news);
CREATE INDEX thread_opener ON thread (opened_by, opened);
CREATE INDEX outbox_queue ON outbox (feed, sent_at, id);
CREATE INDEX post_expiry ON post (arrived) WHERE content IS NOT NULL;
CREATE INDEX ix_ruling_post_id ON ruling (post_id);
CREATE INDEX ruling_author ON ruling (account_id, at);
CREATE INDEX ruling_game ON ruling (thread_id, game_number);
CREATE INDEX ix_account_mailbox ON account (mailbox);
CREATE INDEX post_game ON post (thread_id, game, id) WHERE copy_of IS NULL;
CREATE INDEX post_shown ON post (thread_id, game, id) WHERE shown_at IS NOT NULL;
CREATE INDEX post_parent ON post (feed, reply_to) WHERE reply_to IS NOT NULL;
CREATE INDEX outbox_text ON outbox (shared_text) WHERE shared_text IS NOT NULL;
CREATE INDEX outbox_thread ON outbox (thread_id) WHERE sent_at IS NULL;
CREATE INDEX thread_behind ON thread (feed, id) WHERE catching_up IS NOT NULL;
CREATE INDEX thread_due ON thread (feed, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX thread_list ON thread (mailing_list, active_at) WHERE mailing_list IS NOT NULL;
CREATE INDEX member_inviter ON member (invited_by, since) WHERE invited_by IS NOT NULL;
CREATE INDEX member_account ON member (account_id, joined, thread_id);
CREATE INDEX outbox_recipient ON outbox (recipient, written);
CREATE INDEX news_version ON news (thread_id, version);
COMMIT;
