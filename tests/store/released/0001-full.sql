BEGIN TRANSACTION;
CREATE TABLE account (
	id VARCHAR NOT NULL, 
	realm VARCHAR NOT NULL, 
	handle VARCHAR, 
	name VARCHAR NOT NULL, 
	person VARCHAR, 
	blocked BOOLEAN NOT NULL, 
	stopped BOOLEAN NOT NULL, 
	bounced BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	CONSTRAINT account_handle UNIQUE (realm, handle)
);
INSERT INTO "account" VALUES('0cc77aa9ca','mail','anna@example.org','Anna',NULL,0,0,0);
INSERT INTO "account" VALUES('5d5a23977b','mail','bernd@example.org','Bernd',NULL,0,0,0);
INSERT INTO "account" VALUES('d0ba92bdd0','mail','gerd@example.org','Gerd',NULL,0,0,0);
INSERT INTO "account" VALUES('e9e5690a50','mail','clara@example.org','Clara','082b9c827c',0,0,0);
INSERT INTO "account" VALUES('040fa53edc','mail','dirk@example.org','Dirk',NULL,0,0,0);
INSERT INTO "account" VALUES('d2e44eb10f','mail','referee@example.org','Referee',NULL,0,0,0);
INSERT INTO "account" VALUES('9bd684004c','mail','emma@example.org','Emma',NULL,0,1,0);
INSERT INTO "account" VALUES('ec0dd444ad','mail','fritz@example.org','Fritz',NULL,0,0,1);
INSERT INTO "account" VALUES('b8a7be5bbb','mail','mailer-daemon@example.org','Mailer-Daemon',NULL,0,0,0);
INSERT INTO "account" VALUES('a520245583','mail','hanna@example.org','Hanna',NULL,0,0,0);
INSERT INTO "account" VALUES('0c03385a5a','mail','troll@example.org','',NULL,1,0,0);
INSERT INTO "account" VALUES('cfde2a6ae9','mail','clara@work.example','','082b9c827c',0,0,0);
INSERT INTO "account" VALUES('289d6e9c47','mail','ida@example.org','Ida',NULL,0,0,0);
INSERT INTO "account" VALUES('1bbe3b0f50','mail','jan@example.org','Jan',NULL,0,0,0);
INSERT INTO "account" VALUES('9db6dd77ba','mail','paula@example.org','Paula',NULL,0,0,0);
INSERT INTO "account" VALUES('cccaf64e75','127.0.0.1','anna','anna',NULL,0,0,0);
INSERT INTO "account" VALUES('e5ab8e9a5d','127.0.0.1','bernd','bernd',NULL,0,0,0);
INSERT INTO "account" VALUES('b236580a22','127.0.0.1','lea','lea',NULL,0,0,0);
INSERT INTO "account" VALUES('717b34a553','127.0.0.1','kai','kai',NULL,0,0,0);
INSERT INTO "account" VALUES('51c15d629d','127.0.0.1','schiri','schiri',NULL,0,0,0);
INSERT INTO "account" VALUES('2799980d8d','127.0.0.1','max','max',NULL,0,0,0);
INSERT INTO "account" VALUES('a927f9a9b5','127.0.0.1','nele','nele',NULL,0,0,0);
INSERT INTO "account" VALUES('aef660561d','mail','otto@example.org','Otto',NULL,0,0,0);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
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
INSERT INTO "aside" VALUES(1,'maus','d5b13734dd1e512d9ffb066555111de5a9486882670e5770f1451c2f7a4804cc',X'FF206E6F20706F7374','2030-05-03 00:01:22.000000',1,'pydantic_core._pydantic_core.ValidationError: 1 validation error for Post
  Invalid JSON: expected value at line 1 column 1 [type=json_invalid, input_value=b''\xff no post'', input_type=bytes]
    For further information visit https://errors.pydantic.dev/2.14/v/json_invalid
',1);
INSERT INTO "aside" VALUES(2,'maus','1915f3193682b3d51d5c5bf927771034d37a6788e4f444f70164bc110f8be8a3',X'6E6F722074686973','2030-05-03 00:01:22.000000',0,'pydantic_core._pydantic_core.ValidationError: 1 validation error for Post
  Invalid JSON: expected ident at line 1 column 2 [type=json_invalid, input_value=b''nor this'', input_type=bytes]
    For further information visit https://errors.pydantic.dev/2.14/v/json_invalid
',0);
CREATE TABLE feed (
	name VARCHAR NOT NULL, 
	first_polled DATETIME NOT NULL, 
	cursor VARCHAR, 
	catching_up VARCHAR(20), 
	unfinished_polls INTEGER NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "feed" VALUES('maus','2030-05-01 00:00:26.000000','7:42',NULL,1);
INSERT INTO "feed" VALUES('board','2030-05-03 00:01:46.000000','{"oldest":11,"newest":26,"place":[3,5],"ends":{"24":[1,2]}}',NULL,0);
INSERT INTO "feed" VALUES('rss','2030-05-03 00:02:02.000000','{"memory":{"gone":[[["9baf3a40312f3984","1d1a077e68549df7","38ba616817061771","","e50f95a70607e556"],"post-1",true],[["8682a080b3772015","724b11a85b9be163","2d4435fc7d867489","","d1eb9dd5e9b29390"],"post-2",true],[["55579b557896d0ce","2ff1f5ba0bec0657","b087cba54d089f6a","","c52e0ae441aa9b9b"],"post-3",true],[["07b4d375aa562f20","80f51e22545ef81e","121b31a64ac73375","","74adaaa0aca73d26"],"post-4",true],[["55579b557896d0ce","4d2cadf752246a2f","bcc6b66fd19f8a9a","","d984c6312a97469b"],"post-5",true],[["55579b557896d0ce","2ff1f5ba0bec0657","cd0d3654bad59f66","","bbc20bafee1a27a6"],"post-6",true],[["07b4d375aa562f20","80f51e22545ef81e","531d02101d305178","","909190ef52f84aec"],"post-7",true],[["55579b557896d0ce","4d2cadf752246a2f","932c8c7d1c4be600","","c38ae69d5ff376a1"],"post-8",true]],"shown":[[["07b4d375aa562f20","dbda14c73453e9ad","c6e218c2456b17c2","","137ce4836a65d8de"],"post-14",true],[["55579b557896d0ce","c78123b2c168c635","4ac226ddb88b1288","","222f25b97d427a77"],"post-15",true],[["07b4d375aa562f20","7093b30f1e62c5bf","ece3805d842d4c54","","d1ff5ca99cf7a326"],"post-16",true],[["9baf3a40312f3984","4ef6a979ecc9e499","b87671994e2b27fe","","9886c1918a75395e"],"post-17",true],[["9baf3a40312f3984","d1bf3036f48460ee","bed340414ddbab27","","f648faa2965cbf6b"],"post-18",true],[["8682a080b3772015","3b0581660cb63004","f7f5568170058bc3","","f429c50ea0daebed"],"post-19",true]],"steady_ids":true,"direction":-1},"validator":{"conditions":{"If-None-Match":"\"ee8418e688066a7841ba97e9a44ab892142d2737db17b7f8207aacd90931622a\""},"content":"ee8418e688066a78","proven":true,"fetched":"2026-12-25T07:02:19.448915Z"},"last_news":"2026-12-25T07:02:19.448915Z","gap":false}',NULL,0);
INSERT INTO "feed" VALUES('quiet','2030-05-03 00:02:14.000000','{"memory":{"gone":[[["55579b557896d0ce","2ff1f5ba0bec0657","38ba616817061771","","e50f95a70607e556"],"post-1",true],[["07b4d375aa562f20","80f51e22545ef81e","2d4435fc7d867489","","d1eb9dd5e9b29390"],"post-2",true]],"shown":[[["07b4d375aa562f20","97ad1dd08ea2048f","cd0d3654bad59f66","","bbc20bafee1a27a6"],"post-6",true],[["55579b557896d0ce","b4dc811d07efe22f","531d02101d305178","","909190ef52f84aec"],"post-7",true],[["07b4d375aa562f20","dbda14c73453e9ad","932c8c7d1c4be600","","c38ae69d5ff376a1"],"post-8",true],[["55579b557896d0ce","c78123b2c168c635","b000709857d84a9e","","33f9c08f8bd7c757"],"post-9",true],[["07b4d375aa562f20","7093b30f1e62c5bf","61fd9c3db1d73bf3","","e47a12a425f635b8"],"post-10",true],[["55579b557896d0ce","d28260a8eff4a3ee","e7c798e93ff5ae39","","feed0b7713447e57"],"post-11",true]],"steady_ids":null,"direction":-1},"validator":{"conditions":{"If-None-Match":"\"e2f6d5dc04c6681a37bf675f23846849fca0d286312291be573fadd40d43d74f\""},"content":"e2f6d5dc04c6681a","proven":true,"fetched":"2026-12-25T07:02:19.560779Z"},"last_news":"2026-12-25T07:02:19.560779Z","gap":true}',NULL,0);
INSERT INTO "feed" VALUES('old','2030-05-03 00:02:28.000000','7:42','adopting',1);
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
INSERT INTO "health" VALUES('maus','polling','2030-05-03 00:02:20.000000',NULL,0,NULL,0,NULL,NULL);
INSERT INTO "health" VALUES('board','polling','2030-05-03 00:02:00.000000',NULL,0,NULL,0,NULL,NULL);
INSERT INTO "health" VALUES('board','sending',NULL,NULL,0,NULL,0,NULL,'2030-05-03 00:02:40.000000');
INSERT INTO "health" VALUES('rss','polling','2030-05-03 00:02:10.000000','2030-05-03 00:02:12.000000',1,'http://127.0.0.1:46699/thread.rss answers with status 404: is the feed still public?',1,'2030-05-03 00:17:12.000000',NULL);
INSERT INTO "health" VALUES('quiet','polling','2030-05-03 00:02:16.000000',NULL,0,NULL,0,NULL,NULL);
INSERT INTO "health" VALUES('maus','sending',NULL,'2030-05-03 00:02:20.000000',1,'The login was refused.',1,'2030-05-03 01:02:20.000000',NULL);
CREATE TABLE member (
	thread_id INTEGER NOT NULL, 
	account_id VARCHAR NOT NULL, 
	since DATETIME NOT NULL, 
	joined BOOLEAN NOT NULL, 
	invited_by VARCHAR, 
	heard INTEGER NOT NULL, 
	"references" TEXT NOT NULL, 
	PRIMARY KEY (thread_id, account_id), 
	FOREIGN KEY(account_id) REFERENCES account (id), 
	FOREIGN KEY(thread_id) REFERENCES thread (id)
);
INSERT INTO "member" VALUES(1,'0cc77aa9ca','2030-05-01 00:00:02.000000',1,NULL,24,'["p1","p2","p3","p4","p5","p6","p7","p8","p9","p10","p11","p12","p13","p14","p15","p41"]');
INSERT INTO "member" VALUES(1,'5d5a23977b','2030-05-01 00:00:02.000000',1,'0cc77aa9ca',22,'["p1","p2","p3","p4","p5","p6","p7","p8","p9","p10","p11","p12","p13","p14","p15","p40"]');
INSERT INTO "member" VALUES(1,'d0ba92bdd0','2030-05-01 00:00:02.000000',0,'0cc77aa9ca',12,'["p1"]');
INSERT INTO "member" VALUES(2,'e9e5690a50','2030-05-03 00:00:40.000000',1,NULL,1,'["p16"]');
INSERT INTO "member" VALUES(2,'040fa53edc','2030-05-03 00:00:42.000000',1,NULL,3,'["p16","p18"]');
INSERT INTO "member" VALUES(3,'9bd684004c','2030-05-03 00:00:50.000000',1,NULL,1,'["p20"]');
INSERT INTO "member" VALUES(4,'ec0dd444ad','2030-05-03 00:00:52.000000',1,NULL,0,'["p21"]');
INSERT INTO "member" VALUES(5,'a520245583','2030-05-03 00:00:58.000000',1,NULL,12,'["p23"]');
INSERT INTO "member" VALUES(5,'0cc77aa9ca','2030-05-03 00:01:00.000000',1,NULL,12,'["p23","p24","p25","p26","p27","p28","p29","p30","p31","p32","p33","p34"]');
INSERT INTO "member" VALUES(5,'5d5a23977b','2030-05-03 00:01:02.000000',1,NULL,12,'["p23","p24","p25","p26","p27","p28","p29","p30","p31","p32","p33"]');
INSERT INTO "member" VALUES(6,'289d6e9c47','2030-05-03 00:01:24.000000',1,NULL,1,'["p35"]');
INSERT INTO "member" VALUES(7,'1bbe3b0f50','2030-05-03 00:01:26.000000',1,NULL,1,'["p36"]');
INSERT INTO "member" VALUES(8,'9db6dd77ba','2030-05-03 00:01:30.000000',1,NULL,9,'["p37","p38","p39"]');
INSERT INTO "member" VALUES(12,'aef660561d','2030-05-03 00:02:26.000000',1,NULL,0,'["p42"]');
CREATE TABLE news (
	id INTEGER NOT NULL, 
	thread_id INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	passage TEXT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(thread_id) REFERENCES thread (id)
);
INSERT INTO "news" VALUES(1,9,19,'{"bbcode":"[b]Zug 4: lea zieht nach rechts auf Reihe 1, Spalte 5.[/b]","text":"Zug 4: lea zieht nach rechts auf Reihe 1, Spalte 5."}');
INSERT INTO "news" VALUES(2,1,23,'{"markdown":"**Die Spielleitung (boss) hat den letzten Zug zurückgenommen.**","bbcode":"[b]Die Spielleitung (boss) hat den letzten Zug zurückgenommen.[/b]","text":"Die Spielleitung (boss) hat den letzten Zug zurückgenommen.","html":"<p><b>Die Spielleitung (boss) hat den letzten Zug zurückgenommen.</b></p>"}');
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
	set_aside BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(thread_id) REFERENCES thread (id)
);
INSERT INTO "outbox" VALUES(1,'maus','5880c358e92c36ce94b6f45f@example.org','reply',1,'anna@example.org','Re: Maus','["p1"]','[]','2030-05-01 00:00:26.000000','2030-05-01 00:00:26.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(2,'maus','dfa234caeef2cdebf7914864@example.org','reply',1,'anna@example.org','Re: Maus','["p1","p2"]','[]','2030-05-01 00:00:26.000000','2030-05-01 00:00:26.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(3,'maus','843846e1bb48ea2b89d6833b@example.org','reply',1,'bernd@example.org','Re: Maus','["p1","p2","p3"]','[]','2030-05-01 00:00:26.000000','2030-05-01 00:00:26.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(4,'maus','74b3332175629e1c8ba3151a@example.org','reply',1,'anna@example.org','Re: Maus','["p1","p2","p3","p4"]','[]','2030-05-01 00:00:26.000000','2030-05-01 00:00:26.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(5,'maus','0bc3a9e9fe026857344f3f43@example.org','reply',1,'bernd@example.org','Re: Maus','["p1","p2","p3","p4","p5"]','[]','2030-05-01 00:00:26.000000','2030-05-01 00:00:26.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(6,'maus','32ac5546013b6ba2a1ad1cac@example.org','reply',1,'anna@example.org','Re: Maus','["p1","p2","p3","p4","p5","p6"]','[]','2030-05-01 00:00:26.000000','2030-05-01 00:00:26.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(7,'maus','86b9fdfa6bbec9518e6e05ed@example.org','reply',1,'bernd@example.org','Re: Maus','["p1","p2","p3","p4","p5","p6","p7"]','[]','2030-05-01 00:00:26.000000','2030-05-01 00:00:26.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(8,'maus','4c65ea103cdfa258f6f80593@example.org','reply',1,'anna@example.org','Re: Maus','["p1","p2","p3","p4","p5","p6","p7","p8"]','[]','2030-05-01 00:00:26.000000','2030-05-01 00:00:26.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(9,'maus','3b0251863f06b6e85b5a67f8@example.org','reply',1,'bernd@example.org','Re: Maus','["p1","p2","p3","p4","p5","p6","p7","p8","p9"]','[]','2030-05-01 00:00:26.000000','2030-05-01 00:00:26.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(10,'maus','6e96f30785e763d09c4fb70a@example.org','reply',1,'anna@example.org','Re: Maus','["p1","p2","p3","p4","p5","p6","p7","p8","p9","p10"]','[]','2030-05-01 00:00:26.000000','2030-05-01 00:00:26.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(11,'maus','70edd9aa9860d164d919449c@example.org','reply',1,'bernd@example.org','Re: Maus','["p1","p2","p3","p4","p5","p6","p7","p8","p9","p10","p11"]','[]','2030-05-01 00:00:26.000000','2030-05-01 00:00:26.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(12,'maus','8f0c02ddb7a25463cd16f42a@example.org','reply',1,'anna@example.org','Re: Maus','["p1","p2","p3","p4","p5","p6","p7","p8","p9","p10","p11","p12"]','[]','2030-05-01 00:00:26.000000','2030-05-01 00:00:26.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(13,'maus','3a36c027de4ea37b3d10126e@example.org','news',1,'bernd@example.org','Re: Maus','["p1","p2","p3","p4","p5","p6","p7","p8","p9","p10","p11"]','[]','2030-05-01 00:00:26.000000','2030-05-01 00:00:26.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(14,'maus','2d186c05c16c267c6ef422d4@example.org','invitation',1,'gerd@example.org','Re: Maus','["p1"]','[]','2030-05-01 00:00:26.000000','2030-05-01 00:00:26.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(15,'maus','c5518d21c9713a67c652635c@example.org','reply',1,'anna@example.org','Re: Maus','["p1","p2","p3","p4","p5","p6","p7","p8","p9","p10","p11","p12","p13"]','[]','2030-05-01 00:00:34.000000','2030-05-01 00:00:34.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(16,'maus','292c292c6a7df0b272bf7aa1@example.org','reply',1,'bernd@example.org','Re: Maus','["p1","p2","p3","p4","p5","p6","p7","p8","p9","p10","p11","p12","p13","p14"]','[]','2030-05-01 00:00:34.000000','2030-05-01 00:00:34.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(17,'maus','02d5ba7902b6a3a7fc0a5299@example.org','reply',1,'anna@example.org','Re: Maus','["p1","p2","p3","p4","p5","p6","p7","p8","p9","p10","p11","p12","p13","p14","p15"]','[]','2030-05-01 00:00:34.000000','2030-05-01 00:00:34.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(18,'maus','ede147208adec70bfe3b9c54@example.org','news',1,'bernd@example.org','Re: Maus','["p1","p2","p3","p4","p5","p6","p7","p8","p9","p10","p11","p12","p13","p14"]','[]','2030-05-01 00:00:34.000000','2030-05-01 00:00:34.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(19,'maus','51163bf48a6fa24f9cb2324c@example.org','news',1,'anna@example.org','Re: Maus','["p1","p2","p3","p4","p5","p6","p7","p8","p9","p10","p11","p12","p13","p14","p15"]','[]','2030-05-01 00:00:36.000000','2030-05-01 00:00:36.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(20,'maus','353727727990fde671a80c43@example.org','news',1,'bernd@example.org','Re: Maus','["p1","p2","p3","p4","p5","p6","p7","p8","p9","p10","p11","p12","p13","p14"]','[]','2030-05-01 00:00:36.000000','2030-05-01 00:00:36.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(21,'maus','85a0998f1c1b9b92bc01dcc6@example.org','news',1,'anna@example.org','Re: Maus','["p1","p2","p3","p4","p5","p6","p7","p8","p9","p10","p11","p12","p13","p14","p15"]','[]','2030-05-03 00:00:38.000000','2030-05-03 00:00:38.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(22,'maus','049e42217a7ebeb97162b1f6@example.org','news',1,'bernd@example.org','Re: Maus','["p1","p2","p3","p4","p5","p6","p7","p8","p9","p10","p11","p12","p13","p14"]','[]','2030-05-03 00:00:38.000000','2030-05-03 00:00:38.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(23,'maus','6be162d5b62cdbfa30517217@example.org','reply',2,'games@lists.example.org','Re: Liste','["p16"]','[]','2030-05-03 00:00:46.000000','2030-05-03 00:00:46.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(24,'maus','41541f87c8ff68e027fccea7@example.org','reply',2,'dirk@example.org','Re: Maus','["p16","p17"]','[]','2030-05-03 00:00:46.000000','2030-05-03 00:00:46.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(25,'maus','16a3de2fac7981817343cb09@example.org','reply',2,'dirk@example.org','Re: Maus','["p16","p18"]','[]','2030-05-03 00:00:46.000000','2030-05-03 00:00:46.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(26,'maus','57fb0e66ced467a335099e0d@example.org','reply',3,'emma@example.org','Re: Ruhe','["p20"]','[]','2030-05-03 00:00:56.000000','2030-05-03 00:00:56.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(27,'maus','379f28ccaa4d23bc4af42f8b@example.org','news',2,'games@lists.example.org','Re: Liste','["p16","p18"]','[]','2030-05-03 00:00:56.000000','2030-05-03 00:00:56.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(28,'maus','cd3ee8ace8724e38b8eb271a@example.org','reply',5,'hanna@example.org','Re: Sieg','["p23"]','[]','2030-05-03 00:01:22.000000','2030-05-03 00:01:22.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(29,'maus','9a7f9d6849464faa2ad491b5@example.org','reply',5,'anna@example.org','Re: Maus','["p23","p24"]','[]','2030-05-03 00:01:22.000000','2030-05-03 00:01:22.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(30,'maus','6e4f239cd40caa841701bda7@example.org','reply',5,'bernd@example.org','Re: Maus','["p23","p24","p25"]','[]','2030-05-03 00:01:22.000000','2030-05-03 00:01:22.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(31,'maus','b35e4fa81eed413f4c698756@example.org','reply',5,'anna@example.org','Re: Maus','["p23","p24","p25","p26"]','[]','2030-05-03 00:01:22.000000','2030-05-03 00:01:22.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(32,'maus','83a476d40cd982433aec0768@example.org','reply',5,'bernd@example.org','Re: Maus','["p23","p24","p25","p26","p27"]','[]','2030-05-03 00:01:22.000000','2030-05-03 00:01:22.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(33,'maus','3577fe1f63e7e0a1e61860b5@example.org','reply',5,'anna@example.org','Re: Maus','["p23","p24","p25","p26","p27","p28"]','[]','2030-05-03 00:01:22.000000','2030-05-03 00:01:22.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(34,'maus','04c34536df9f4919f11d8a9b@example.org','reply',5,'bernd@example.org','Re: Maus','["p23","p24","p25","p26","p27","p28","p29"]','[]','2030-05-03 00:01:22.000000','2030-05-03 00:01:22.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(35,'maus','64213f4e645e2ced6a689d1b@example.org','reply',5,'anna@example.org','Re: Maus','["p23","p24","p25","p26","p27","p28","p29","p30"]','[]','2030-05-03 00:01:22.000000','2030-05-03 00:01:22.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(36,'maus','54ef3387ae4e5a2260e795e2@example.org','reply',5,'bernd@example.org','Re: Maus','["p23","p24","p25","p26","p27","p28","p29","p30","p31"]','[]','2030-05-03 00:01:22.000000','2030-05-03 00:01:22.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(37,'maus','7a60a39c034e79d24b4efc7a@example.org','reply',5,'anna@example.org','Re: Maus','["p23","p24","p25","p26","p27","p28","p29","p30","p31","p32"]','[]','2030-05-03 00:01:22.000000','2030-05-03 00:01:22.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(38,'maus','864274cbf0e13605913b8efa@example.org','reply',5,'bernd@example.org','Re: Maus','["p23","p24","p25","p26","p27","p28","p29","p30","p31","p32","p33"]','[]','2030-05-03 00:01:22.000000','2030-05-03 00:01:22.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(39,'maus','4c17af8dced92ba48eb85383@example.org','reply',5,'anna@example.org','Re: Maus','["p23","p24","p25","p26","p27","p28","p29","p30","p31","p32","p33","p34"]','[]','2030-05-03 00:01:22.000000','2030-05-03 00:01:22.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(40,'maus','ca973fbf9dc91a5ae411ede4@example.org','news',5,'bernd@example.org','Re: Sieg','["p23","p24","p25","p26","p27","p28","p29","p30","p31","p32","p33"]','[]','2030-05-03 00:01:22.000000','2030-05-03 00:01:22.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(41,'maus','14713b442898baab1be8e52b@example.org','news',5,'hanna@example.org','Re: Sieg','["p23"]','[]','2030-05-03 00:01:22.000000','2030-05-03 00:01:22.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(42,'maus','9a3275f5bede74f4495e0751@example.org','alert',NULL,'boss@example.org','referee, feed maus: a post was set aside','[]','[]','2030-05-03 00:01:28.000000','2030-05-03 00:01:28.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(43,'maus','91116da280d638814cc34202@example.org','reply',6,'ida@example.org','Re: Wie?','["p35"]','[{"markup":"text","content":"So spielst du mit. Für einen Zug kopierst du den Spielplan und setzt ein o neben die Maus. Oder du schreibst eines der Wörter „!links“, „!rechts“, „!hoch“ und „!runter“ allein auf eine Zeile, ohne die Anführungszeichen.\n\nAuch Befehle stehen allein auf einer Zeile:\n\n  • „!stand“ zeigt das laufende Spiel, „!regeln“ die Regeln, „!rangliste“ die Besten.\n  • „!neu“ beginnt ein Spiel mit einem Spielplan von mir; dahinter darf „leicht“ oder „schwer“ stehen.\n  • „!nochmal“ wiederholt ein verlorenes Spiel.\n  • „!zurück“ führt aus einer Sackgasse zum letzten Stand, der noch zu gewinnen war.\n  • „!prüfen“ beurteilt den Spielplan im selben Beitrag, ohne ein Spiel zu beginnen.\n  • „!ok“ nimmt meinen Vorschlag für deinen Spielplan an.\n  • „!stop“ bestellt meine Mails ab, „!start“ bestellt sie wieder.\n"},{"markup":"html","content":"<!DOCTYPE html>\n<html lang=\"de\"><head><meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\"><meta name=\"color-scheme\" content=\"light dark\">\n<style>@media (min-width:600px){pre{font-size:15px!important;letter-spacing:0!important}}</style>\n</head><body><div style=\"font:15px/1.45 system-ui,Arial,sans-serif;max-width:40em;overflow-wrap:break-word\">\n<p><b>So spielst du mit.</b> Für einen Zug kopierst du den Spielplan und setzt ein o neben die Maus. Oder du schreibst eines der Wörter „!links“, „!rechts“, „!hoch“ und „!runter“ allein auf eine Zeile, ohne die Anführungszeichen.</p>\n\n<p>Auch Befehle stehen allein auf einer Zeile:</p>\n\n<ul style=\"padding-left:1.3em\"><li>„!stand“ zeigt das laufende Spiel, „!regeln“ die Regeln, „!rangliste“ die Besten.</li>\n<li>„!neu“ beginnt ein Spiel mit einem Spielplan von mir; dahinter darf „leicht“ oder „schwer“ stehen.</li>\n<li>„!nochmal“ wiederholt ein verlorenes Spiel.</li>\n<li>„!zurück“ führt aus einer Sackgasse zum letzten Stand, der noch zu gewinnen war.</li>\n<li>„!prüfen“ beurteilt den Spielplan im selben Beitrag, ohne ein Spiel zu beginnen.</li>\n<li>„!ok“ nimmt meinen Vorschlag für deinen Spielplan an.</li>\n<li>„!stop“ bestellt meine Mails ab, „!start“ bestellt sie wieder.</li></ul>\n</div></body></html>\n"}]','2030-05-03 00:01:28.000000',NULL,0,NULL,NULL,'554 Content refused',1);
INSERT INTO "outbox" VALUES(44,'maus','7cff3c9c482173437d2a2c19@example.org','reply',7,'jan@example.org','Re: Was?','["p36"]','[{"markup":"text","content":"So spielst du mit. Für einen Zug kopierst du den Spielplan und setzt ein o neben die Maus. Oder du schreibst eines der Wörter „!links“, „!rechts“, „!hoch“ und „!runter“ allein auf eine Zeile, ohne die Anführungszeichen.\n\nAuch Befehle stehen allein auf einer Zeile:\n\n  • „!stand“ zeigt das laufende Spiel, „!regeln“ die Regeln, „!rangliste“ die Besten.\n  • „!neu“ beginnt ein Spiel mit einem Spielplan von mir; dahinter darf „leicht“ oder „schwer“ stehen.\n  • „!nochmal“ wiederholt ein verlorenes Spiel.\n  • „!zurück“ führt aus einer Sackgasse zum letzten Stand, der noch zu gewinnen war.\n  • „!prüfen“ beurteilt den Spielplan im selben Beitrag, ohne ein Spiel zu beginnen.\n  • „!ok“ nimmt meinen Vorschlag für deinen Spielplan an.\n  • „!stop“ bestellt meine Mails ab, „!start“ bestellt sie wieder.\n"},{"markup":"html","content":"<!DOCTYPE html>\n<html lang=\"de\"><head><meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\"><meta name=\"color-scheme\" content=\"light dark\">\n<style>@media (min-width:600px){pre{font-size:15px!important;letter-spacing:0!important}}</style>\n</head><body><div style=\"font:15px/1.45 system-ui,Arial,sans-serif;max-width:40em;overflow-wrap:break-word\">\n<p><b>So spielst du mit.</b> Für einen Zug kopierst du den Spielplan und setzt ein o neben die Maus. Oder du schreibst eines der Wörter „!links“, „!rechts“, „!hoch“ und „!runter“ allein auf eine Zeile, ohne die Anführungszeichen.</p>\n\n<p>Auch Befehle stehen allein auf einer Zeile:</p>\n\n<ul style=\"padding-left:1.3em\"><li>„!stand“ zeigt das laufende Spiel, „!regeln“ die Regeln, „!rangliste“ die Besten.</li>\n<li>„!neu“ beginnt ein Spiel mit einem Spielplan von mir; dahinter darf „leicht“ oder „schwer“ stehen.</li>\n<li>„!nochmal“ wiederholt ein verlorenes Spiel.</li>\n<li>„!zurück“ führt aus einer Sackgasse zum letzten Stand, der noch zu gewinnen war.</li>\n<li>„!prüfen“ beurteilt den Spielplan im selben Beitrag, ohne ein Spiel zu beginnen.</li>\n<li>„!ok“ nimmt meinen Vorschlag für deinen Spielplan an.</li>\n<li>„!stop“ bestellt meine Mails ab, „!start“ bestellt sie wieder.</li></ul>\n</div></body></html>\n"}]','2030-05-03 00:01:28.000000',NULL,1,'2030-05-03 00:01:28.000000','2030-05-03 00:02:28.000000','452 Mailbox full',0);
INSERT INTO "outbox" VALUES(45,'maus','e5f9c2e267a3038943354449@example.org','alert',NULL,'boss@example.org','referee, feed maus: a reply was set aside','[]','[]','2030-05-03 00:01:28.000000','2030-05-03 00:01:28.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(46,'maus','4e47b147b2f3b9e8c37c0bb2@example.org','reply',8,'paula@example.org','Re: Dreimal','["p37"]','[]','2030-05-03 00:01:32.000000','2030-05-03 00:01:32.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(47,'maus','9d8f12b538e69b8acd9fd496@example.org','news',8,'paula@example.org','Re: Dreimal','["p37"]','[]','2030-05-03 00:01:34.000000','2030-05-03 00:01:34.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(48,'maus','191ddbbf3c4eabb9e25f96eb@example.org','reply',8,'paula@example.org','Re: Dreimal','["p37","p38"]','[]','2030-05-03 00:01:38.000000','2030-05-03 00:01:38.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(49,'maus','f88db8083f9fec70a264765c@example.org','news',8,'paula@example.org','Re: Dreimal','["p37","p38"]','[]','2030-05-03 00:01:40.000000','2030-05-03 00:01:40.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(50,'maus','997497033364310bbdb158b3@example.org','reply',8,'paula@example.org','Re: Dreimal','["p37","p38","p39"]','[]','2030-05-03 00:01:44.000000','2030-05-03 00:01:44.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(51,'board','edec9e22485b','news',9,NULL,'Re: Das Mausspiel','["20"]','[]','2030-05-03 00:01:46.000000','2030-05-03 00:01:46.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(52,'board','ce35be07cf71','news',9,NULL,'Re: Das Mausspiel','["22"]','[]','2030-05-03 00:01:50.000000','2030-05-03 00:01:50.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(53,'board','fb091c47687f','news',9,NULL,'Re: Das Mausspiel','["25"]','[{"markup":"bbcode","content":"[b]Zug 3: kai zieht nach rechts auf Reihe 1, Spalte 4.[/b]\n\nAls Nächstes: [b]Zwischenziel 1[/b] in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer kai.\n\nSpiel 2 nach Zug 3, zum Kopieren. Die Maus (O) steht in Reihe 1, Spalte 4:\n\n01. |S|o|o|[color=#FF0000][b]O[/b][/color]|_|_|_|_|_|_|_|x|\n02. |_|_|_|_|_|_|_|_|_|_|_|x|\n03. |_|_|1|_|2|_|3|_|_|_|_|x|\n04. |_|_|_|_|_|_|4|_|_|_|_|x|\n05. |_|_|_|_|_|_|5|Z|_|_|_|x|\n"}]','2030-05-03 00:01:58.000000',NULL,0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(54,'rss','6220d379daf62c1ef68e108a@example.org','alert',NULL,'boss@example.org','referee, feed rss: thread 10 needs its position','[]','[]','2030-05-03 00:02:10.000000','2030-05-03 00:02:10.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(55,'rss','aaec443d17b20e5744ebc0ef@example.org','alert',NULL,'boss@example.org','referee, feed rss: polling keeps failing','[]','[]','2030-05-03 00:02:12.000000','2030-05-03 00:02:12.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(56,'maus','91384960a925ff14e6cf5495@example.org','reply',1,'bernd@example.org','Re: Maus','["p1","p2","p3","p4","p5","p6","p7","p8","p9","p10","p11","p12","p13","p14","p15","p40"]','[{"markup":"text","content":"Hier ist der aktuelle Stand.\n\nAls Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer Bernd.\n\nSpiel 2 nach Zug 1, zum Kopieren. Die Maus (O) steht in Reihe 1, Spalte 2:\n\n  01. |S|O|_|_|_|_|_|_|_|_|_|x|\n  02. |_|_|_|_|_|_|_|_|_|_|_|x|\n  03. |_|_|1|_|2|_|3|_|_|_|_|x|\n  04. |_|_|_|_|_|_|4|_|_|_|_|x|\n  05. |_|_|_|_|_|_|5|_|Z|_|_|x|\n"},{"markup":"html","content":"<!DOCTYPE html>\n<html lang=\"de\"><head><meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\"><meta name=\"color-scheme\" content=\"light dark\">\n<style>@media (min-width:600px){pre{font-size:15px!important;letter-spacing:0!important}}</style>\n</head><body><div style=\"font:15px/1.45 system-ui,Arial,sans-serif;max-width:40em;overflow-wrap:break-word\">\n<p><b>Hier ist der aktuelle Stand.</b></p>\n\n<p>Als Nächstes: <b>Zwischenziel 1</b> in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer Bernd.</p>\n\n<p>Zum Ziehen antippen und die Mail abschicken:<br>\n<a href=\"mailto:referee@example.org?subject=Re%3A%20Maus&amp;body=%21links%0D%0A%5B%232.1%20a12871-6e74b78b9efd53c76422%5D%0D%0A\" style=\"display:inline-block;margin-top:4px;padding:11px 8px;border-radius:6px;background:#25b;color:#fff;text-decoration:none\">◂ links</a>\n<a href=\"mailto:referee@example.org?subject=Re%3A%20Maus&amp;body=%21hoch%0D%0A%5B%232.1%20a12871-6e74b78b9efd53c76422%5D%0D%0A\" style=\"display:inline-block;margin-top:4px;padding:11px 8px;border-radius:6px;background:#25b;color:#fff;text-decoration:none\">▴ hoch</a>\n<a href=\"mailto:referee@example.org?subject=Re%3A%20Maus&amp;body=%21runter%0D%0A%5B%232.1%20a12871-6e74b78b9efd53c76422%5D%0D%0A\" style=\"display:inline-block;margin-top:4px;padding:11px 8px;border-radius:6px;background:#25b;color:#fff;text-decoration:none\">▾ runter</a>\n<a href=\"mailto:referee@example.org?subject=Re%3A%20Maus&amp;body=%21rechts%0D%0A%5B%232.1%20a12871-6e74b78b9efd53c76422%5D%0D%0A\" style=\"display:inline-block;margin-top:4px;padding:11px 8px;border-radius:6px;background:#25b;color:#fff;text-decoration:none\">rechts ▸</a>\n</p>\n\n<p>Spiel 2 nach Zug 1, zum Kopieren. Die Maus (O) steht in Reihe 1, Spalte 2:</p>\n\n<pre style=\"font:13px/1.3 Menlo,Consolas,monospace;letter-spacing:-1.7px;white-space:pre;overflow-x:auto;width:fit-content;max-width:100%;padding:2px\">01. |S|<b style=\"color:#d00;background:#fdd;outline:1px solid #fdd\">O</b>|_|_|_|_|_|_|_|_|_|x|\n02. |_|_|_|_|_|_|_|_|_|_|_|x|\n03. |_|_|1|_|2|_|3|_|_|_|_|x|\n04. |_|_|_|_|_|_|4|_|_|_|_|x|\n05. |_|_|_|_|_|_|5|_|Z|_|_|x|</pre>\n</div></body></html>\n"}]','2030-05-03 00:02:20.000000',NULL,0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(57,'maus','40f5a86ae4e188c7d1f22b1d@example.org','alert',NULL,'boss@example.org','referee, feed maus: sending keeps failing','[]','[]','2030-05-03 00:02:20.000000','2030-05-03 00:02:20.000000',0,NULL,NULL,NULL,0);
INSERT INTO "outbox" VALUES(58,'maus','e65ea7dd7aceef8055cc5e1e@example.org','reply',1,'anna@example.org','Re: Maus','["p1","p2","p3","p4","p5","p6","p7","p8","p9","p10","p11","p12","p13","p14","p15","p41"]','[{"markup":"text","content":"Der Zug von Anna zählt nicht. Er geht von einem Stand aus, der nicht mehr gilt. Weiter geht es mit dem Spielplan unten.\n\nAls Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle.\n\nSpiel 2, zum Kopieren. Die Maus wartet auf S in Reihe 1, Spalte 1:\n\n  01. |S|_|_|_|_|_|_|_|_|_|_|x|\n  02. |_|_|_|_|_|_|_|_|_|_|_|x|\n  03. |_|_|1|_|2|_|3|_|_|_|_|x|\n  04. |_|_|_|_|_|_|4|_|_|_|_|x|\n  05. |_|_|_|_|_|_|5|_|Z|_|_|x|\n"},{"markup":"html","content":"<!DOCTYPE html>\n<html lang=\"de\"><head><meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\"><meta name=\"color-scheme\" content=\"light dark\">\n<style>@media (min-width:600px){pre{font-size:15px!important;letter-spacing:0!important}}</style>\n</head><body><div style=\"font:15px/1.45 system-ui,Arial,sans-serif;max-width:40em;overflow-wrap:break-word\">\n<p><b>Der Zug von Anna zählt nicht.</b> Er geht von einem Stand aus, der nicht mehr gilt. Weiter geht es mit dem Spielplan unten.</p>\n\n<p>Als Nächstes: <b>Zwischenziel 1</b> in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle.</p>\n\n<p>Zum Ziehen antippen und die Mail abschicken:<br>\n<a href=\"mailto:referee@example.org?subject=Re%3A%20Maus&amp;body=%21links%0D%0A%5B%232.0%20e3b0c4-6e74b78b9efd53c76422%5D%0D%0A\" style=\"display:inline-block;margin-top:4px;padding:11px 8px;border-radius:6px;background:#25b;color:#fff;text-decoration:none\">◂ links</a>\n<a href=\"mailto:referee@example.org?subject=Re%3A%20Maus&amp;body=%21hoch%0D%0A%5B%232.0%20e3b0c4-6e74b78b9efd53c76422%5D%0D%0A\" style=\"display:inline-block;margin-top:4px;padding:11px 8px;border-radius:6px;background:#25b;color:#fff;text-decoration:none\">▴ hoch</a>\n<a href=\"mailto:referee@example.org?subject=Re%3A%20Maus&amp;body=%21runter%0D%0A%5B%232.0%20e3b0c4-6e74b78b9efd53c76422%5D%0D%0A\" style=\"display:inline-block;margin-top:4px;padding:11px 8px;border-radius:6px;background:#25b;color:#fff;text-decoration:none\">▾ runter</a>\n<a href=\"mailto:referee@example.org?subject=Re%3A%20Maus&amp;body=%21rechts%0D%0A%5B%232.0%20e3b0c4-6e74b78b9efd53c76422%5D%0D%0A\" style=\"display:inline-block;margin-top:4px;padding:11px 8px;border-radius:6px;background:#25b;color:#fff;text-decoration:none\">rechts ▸</a>\n</p>\n\n<p>Spiel 2, zum Kopieren. Die Maus wartet auf S in Reihe 1, Spalte 1:</p>\n\n<pre style=\"font:13px/1.3 Menlo,Consolas,monospace;letter-spacing:-1.7px;white-space:pre;overflow-x:auto;width:fit-content;max-width:100%;padding:2px\">01. |S|_|_|_|_|_|_|_|_|_|_|x|\n02. |_|_|_|_|_|_|_|_|_|_|_|x|\n03. |_|_|1|_|2|_|3|_|_|_|_|x|\n04. |_|_|_|_|_|_|4|_|_|_|_|x|\n05. |_|_|_|_|_|_|5|_|Z|_|_|x|</pre>\n</div></body></html>\n"}]','2030-05-03 00:02:24.000000',NULL,0,NULL,NULL,NULL,0);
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
	content TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(account_id) REFERENCES account (id), 
	FOREIGN KEY(thread_id) REFERENCES thread (id), 
	CONSTRAINT post_key UNIQUE (feed, "key")
);
INSERT INTO "post" VALUES(1,'maus','p1',1,'0cc77aa9ca','2030-05-01 00:00:02.000000',NULL,'https://archive.example/1',1,'{"moment":[1,0,"e3b0c4"],"boards":[2068172165],"rows":[1225614330,3002805618,3086049523,3502822123,3547631166],"red":[],"phrases":[]}',NULL,NULL,NULL,'{"id":"p1","author":{"account":"anna@example.org","name":"Anna"},"arrived":"2030-05-01T00:00:02Z","bodies":[{"markup":"text","content":"\n01. |S|_|_|_|_|_|_|_|_|_|_|x|\n02. |_|_|_|_|_|_|_|_|_|_|_|x|\n03. |_|_|1|_|2|_|3|_|_|_|_|x|\n04. |_|_|_|_|_|_|4|_|_|_|_|x|\n05. |_|_|_|_|_|_|5|Z|_|_|_|x|\n"}],"attachments":[{"markup":"text","content":"Käse"}],"reply_to":null,"references":[],"subject":"Maus","recipients":[{"account":"bernd@example.org","name":"Bernd"},{"account":"gerd@example.org","name":"Gerd"}],"mailing_list":null,"url":"https://archive.example/1","origin":"person","echo_of":null,"bounced":[],"verified":true,"has_picture":true,"too_large":false}');
INSERT INTO "post" VALUES(2,'maus','5880c358e92c36ce94b6f45f@example.org',1,NULL,'2030-05-01 00:00:26.000000',NULL,NULL,1,'{"moment":[1,0,"e3b0c4"],"boards":[2068172165],"rows":[1225614330,3002805618,3086049523,3502822123,3547631166],"red":[],"phrases":[1660299424,2228347021,3393416925,3637113299]}','2030-05-01 00:00:26.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(3,'maus','p2',1,'0cc77aa9ca','2030-05-01 00:00:04.000000','p1',NULL,1,'{"moment":[1,1,"25dfd2"],"boards":[],"rows":[],"red":[],"phrases":[3902451096]}',NULL,NULL,NULL,'{"id":"p2","author":{"account":"anna@example.org","name":"Anna"},"arrived":"2030-05-01T00:00:04Z","bodies":[{"markup":"text","content":"!runter"}],"attachments":[],"reply_to":"p1","references":["p1"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(4,'maus','dfa234caeef2cdebf7914864@example.org',1,NULL,'2030-05-01 00:00:26.000000',NULL,NULL,1,'{"moment":[1,1,"25dfd2"],"boards":[1163513736],"rows":[1225614330,2798787446,3086049523,3502822123,3547631166],"red":[],"phrases":[1258915633,2220442277,2228347021,2342085415]}','2030-05-01 00:00:26.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(5,'maus','p3',1,'5d5a23977b','2030-05-01 00:00:06.000000','p2',NULL,1,'{"moment":[1,2,"03b5b7"],"boards":[],"rows":[],"red":[],"phrases":[3902451096]}',NULL,NULL,NULL,'{"id":"p3","author":{"account":"bernd@example.org","name":"Bernd"},"arrived":"2030-05-01T00:00:06Z","bodies":[{"markup":"text","content":"!runter"}],"attachments":[],"reply_to":"p2","references":["p1","p2"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(6,'maus','843846e1bb48ea2b89d6833b@example.org',1,NULL,'2030-05-01 00:00:26.000000',NULL,NULL,1,'{"moment":[1,2,"03b5b7"],"boards":[1090509950],"rows":[1562662398,2798787446,3086049523,3502822123,3547631166],"red":[],"phrases":[1062854094,2228347021,2904504103,3238435602]}','2030-05-01 00:00:26.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(7,'maus','p4',1,'0cc77aa9ca','2030-05-01 00:00:08.000000','p3',NULL,1,'{"moment":[1,3,"c9ca79"],"boards":[],"rows":[],"red":[],"phrases":[1274194773]}',NULL,NULL,NULL,'{"id":"p4","author":{"account":"anna@example.org","name":"Anna"},"arrived":"2030-05-01T00:00:08Z","bodies":[{"markup":"text","content":"!rechts"}],"attachments":[],"reply_to":"p3","references":["p1","p2","p3"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(8,'maus','74b3332175629e1c8ba3151a@example.org',1,NULL,'2030-05-01 00:00:26.000000',NULL,NULL,1,'{"moment":[1,3,"c9ca79"],"boards":[3871029689],"rows":[1968053986,2798787446,3086049523,3502822123,3547631166],"red":[],"phrases":[930211134,2228347021,2342085415,2605905114]}','2030-05-01 00:00:26.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(9,'maus','p5',1,'5d5a23977b','2030-05-01 00:00:10.000000','p4',NULL,1,'{"moment":[1,4,"b6c0c2"],"boards":[],"rows":[],"red":[],"phrases":[1274194773]}',NULL,NULL,NULL,'{"id":"p5","author":{"account":"bernd@example.org","name":"Bernd"},"arrived":"2030-05-01T00:00:10Z","bodies":[{"markup":"text","content":"!rechts"}],"attachments":[],"reply_to":"p4","references":["p1","p2","p3","p4"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(10,'maus','0bc3a9e9fe026857344f3f43@example.org',1,NULL,'2030-05-01 00:00:26.000000',NULL,NULL,1,'{"moment":[1,4,"b6c0c2"],"boards":[2373818565],"rows":[2798787446,3086049523,3502822123,3532892185,3547631166],"red":[],"phrases":[375928603,2228347021,2932689934,3247592652]}','2030-05-01 00:00:26.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(11,'maus','p6',1,'0cc77aa9ca','2030-05-01 00:00:12.000000','p5',NULL,1,'{"moment":[1,5,"db80bc"],"boards":[],"rows":[],"red":[],"phrases":[1274194773]}',NULL,NULL,NULL,'{"id":"p6","author":{"account":"anna@example.org","name":"Anna"},"arrived":"2030-05-01T00:00:12Z","bodies":[{"markup":"text","content":"!rechts"}],"attachments":[],"reply_to":"p5","references":["p1","p2","p3","p4","p5"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(12,'maus','32ac5546013b6ba2a1ad1cac@example.org',1,NULL,'2030-05-01 00:00:26.000000',NULL,NULL,1,'{"moment":[1,5,"db80bc"],"boards":[1567839256],"rows":[2798787446,3086049523,3502822123,3547631166,4238502091],"red":[],"phrases":[399685623,659042559,2070164585,2228347021]}','2030-05-01 00:00:26.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(13,'maus','p7',1,'5d5a23977b','2030-05-01 00:00:14.000000','p6',NULL,1,'{"moment":[1,6,"5fcd04"],"boards":[],"rows":[],"red":[],"phrases":[1274194773]}',NULL,NULL,NULL,'{"id":"p7","author":{"account":"bernd@example.org","name":"Bernd"},"arrived":"2030-05-01T00:00:14Z","bodies":[{"markup":"text","content":"!rechts"}],"attachments":[],"reply_to":"p6","references":["p1","p2","p3","p4","p5","p6"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(14,'maus','86b9fdfa6bbec9518e6e05ed@example.org',1,NULL,'2030-05-01 00:00:26.000000',NULL,NULL,1,'{"moment":[1,6,"5fcd04"],"boards":[2817896744],"rows":[847351516,2798787446,3086049523,3502822123,3547631166],"red":[],"phrases":[1754382705,2062790881,2228347021,4106232594]}','2030-05-01 00:00:26.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(15,'maus','p8',1,'0cc77aa9ca','2030-05-01 00:00:16.000000','p7',NULL,1,'{"moment":[1,7,"ca3f04"],"boards":[],"rows":[],"red":[],"phrases":[1274194773]}',NULL,NULL,NULL,'{"id":"p8","author":{"account":"anna@example.org","name":"Anna"},"arrived":"2030-05-01T00:00:16Z","bodies":[{"markup":"text","content":"!rechts"}],"attachments":[],"reply_to":"p7","references":["p1","p2","p3","p4","p5","p6","p7"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(16,'maus','4c65ea103cdfa258f6f80593@example.org',1,NULL,'2030-05-01 00:00:26.000000',NULL,NULL,1,'{"moment":[1,7,"ca3f04"],"boards":[383366079],"rows":[2598513550,2798787446,3086049523,3502822123,3547631166],"red":[],"phrases":[139229616,724629843,1287549724,2228347021]}','2030-05-01 00:00:26.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(17,'maus','p9',1,'5d5a23977b','2030-05-01 00:00:18.000000','p8',NULL,1,'{"moment":[1,8,"97e7f5"],"boards":[],"rows":[],"red":[],"phrases":[1274194773]}',NULL,NULL,NULL,'{"id":"p9","author":{"account":"bernd@example.org","name":"Bernd"},"arrived":"2030-05-01T00:00:18Z","bodies":[{"markup":"text","content":"!rechts"}],"attachments":[],"reply_to":"p8","references":["p1","p2","p3","p4","p5","p6","p7","p8"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(18,'maus','3b0251863f06b6e85b5a67f8@example.org',1,NULL,'2030-05-01 00:00:26.000000',NULL,NULL,1,'{"moment":[1,8,"97e7f5"],"boards":[3967502476],"rows":[2798787446,3086049523,3502822123,3547631166,3786334978],"red":[],"phrases":[2228347021,2265905454,2385439773,3153539362]}','2030-05-01 00:00:26.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(19,'maus','p10',1,'0cc77aa9ca','2030-05-01 00:00:20.000000','p9',NULL,1,'{"moment":[1,9,"f9f7b0"],"boards":[],"rows":[],"red":[],"phrases":[3902451096]}',NULL,NULL,NULL,'{"id":"p10","author":{"account":"anna@example.org","name":"Anna"},"arrived":"2030-05-01T00:00:20Z","bodies":[{"markup":"text","content":"!runter"}],"attachments":[],"reply_to":"p9","references":["p1","p2","p3","p4","p5","p6","p7","p8","p9"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(20,'maus','6e96f30785e763d09c4fb70a@example.org',1,NULL,'2030-05-01 00:00:26.000000',NULL,NULL,1,'{"moment":[1,9,"f9f7b0"],"boards":[415630466],"rows":[2798787446,3061918431,3086049523,3547631166,3786334978],"red":[],"phrases":[511093372,2228347021,4092457611,4169231786]}','2030-05-01 00:00:26.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(21,'maus','p11',1,'5d5a23977b','2030-05-01 00:00:22.000000','p10',NULL,1,'{"moment":[1,10,"3015c8"],"boards":[],"rows":[],"red":[],"phrases":[3902451096]}',NULL,NULL,NULL,'{"id":"p11","author":{"account":"bernd@example.org","name":"Bernd"},"arrived":"2030-05-01T00:00:22Z","bodies":[{"markup":"text","content":"!runter"}],"attachments":[],"reply_to":"p10","references":["p1","p2","p3","p4","p5","p6","p7","p8","p9","p10"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(22,'maus','70edd9aa9860d164d919449c@example.org',1,NULL,'2030-05-01 00:00:26.000000',NULL,NULL,1,'{"moment":[1,10,"3015c8"],"boards":[3050516243],"rows":[2120328623,2798787446,3061918431,3086049523,3786334978],"red":[],"phrases":[1715887343,2228347021,2798056155,3768847083]}','2030-05-01 00:00:26.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(23,'maus','p12',1,'0cc77aa9ca','2030-05-01 00:00:24.000000','p11',NULL,1,'{"moment":[1,11,"eb7745"],"boards":[],"rows":[],"red":[],"phrases":[1274194773]}',NULL,NULL,NULL,'{"id":"p12","author":{"account":"anna@example.org","name":"Anna"},"arrived":"2030-05-01T00:00:24Z","bodies":[{"markup":"text","content":"!rechts"}],"attachments":[],"reply_to":"p11","references":["p1","p2","p3","p4","p5","p6","p7","p8","p9","p10","p11"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(24,'maus','8f0c02ddb7a25463cd16f42a@example.org',1,NULL,'2030-05-01 00:00:26.000000',NULL,NULL,1,'{"moment":[1,11,"eb7745"],"boards":[],"rows":[],"red":[],"phrases":[402219016,1055780373,1245419557,1884427317,2410187999,2885111997,2918892692,2919922465,3032329580,4085467001,4277477031]}','2030-05-01 00:00:26.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(25,'maus','3a36c027de4ea37b3d10126e@example.org',1,NULL,'2030-05-01 00:00:26.000000',NULL,NULL,1,'{"moment":[1,11,"eb7745"],"boards":[],"rows":[],"red":[],"phrases":[402219016,1055780373,1245419557,1884427317,2410187999,2885111997,2918892692,2919922465,3032329580,4085467001,4277477031]}','2030-05-01 00:00:26.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(26,'maus','2d186c05c16c267c6ef422d4@example.org',1,NULL,'2030-05-01 00:00:26.000000',NULL,NULL,1,'{"moment":[1,11,"eb7745"],"boards":[],"rows":[],"red":[],"phrases":[113544836,330471724,655586706,925484012,1046129150,2095326400,2489109347,3112773308]}','2030-05-01 00:00:26.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(27,'maus','p13',1,'0cc77aa9ca','2030-05-01 00:00:28.000000','p12',NULL,2,'{"moment":[2,0,"e3b0c4"],"boards":[2222699207],"rows":[743108988,1225614330,3002805618,3086049523,3502822123],"red":[],"phrases":[]}',NULL,NULL,NULL,'{"id":"p13","author":{"account":"anna@example.org","name":"Anna"},"arrived":"2030-05-01T00:00:28Z","bodies":[{"markup":"text","content":"\n01. |S|_|_|_|_|_|_|_|_|_|_|x|\n02. |_|_|_|_|_|_|_|_|_|_|_|x|\n03. |_|_|1|_|2|_|3|_|_|_|_|x|\n04. |_|_|_|_|_|_|4|_|_|_|_|x|\n05. |_|_|_|_|_|_|5|_|Z|_|_|x|\n"}],"attachments":[],"reply_to":"p12","references":["p1","p2","p3","p4","p5","p6","p7","p8","p9","p10","p11","p12"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(28,'maus','c5518d21c9713a67c652635c@example.org',1,NULL,'2030-05-01 00:00:34.000000',NULL,NULL,2,'{"moment":[2,0,"e3b0c4"],"boards":[2222699207],"rows":[743108988,1225614330,3002805618,3086049523,3502822123],"red":[],"phrases":[2228347021,3023775355,3620556249,3637113299]}','2030-05-01 00:00:34.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(29,'maus','p14',1,'5d5a23977b','2030-05-01 00:00:30.000000','p13',NULL,2,'{"moment":[2,1,"a12871"],"boards":[],"rows":[],"red":[],"phrases":[1274194773]}',NULL,NULL,NULL,'{"id":"p14","author":{"account":"bernd@example.org","name":"Bernd"},"arrived":"2030-05-01T00:00:30Z","bodies":[{"markup":"text","content":"!rechts"}],"attachments":[],"reply_to":"p13","references":["p1","p2","p3","p4","p5","p6","p7","p8","p9","p10","p11","p12","p13"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(30,'maus','292c292c6a7df0b272bf7aa1@example.org',1,NULL,'2030-05-01 00:00:34.000000',NULL,NULL,2,'{"moment":[2,1,"a12871"],"boards":[2581164238],"rows":[743108988,1225614330,2677746671,3002805618,3502822123],"red":[],"phrases":[442360844,1062854094,2228347021,2627608573]}','2030-05-01 00:00:34.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(31,'maus','p15',1,'0cc77aa9ca','2030-05-01 00:00:32.000000','p14',NULL,2,'{"moment":[2,2,"d8a0c9"],"boards":[],"rows":[],"red":[],"phrases":[1274194773]}',NULL,NULL,NULL,'{"id":"p15","author":{"account":"anna@example.org","name":"Anna"},"arrived":"2030-05-01T00:00:32Z","bodies":[{"markup":"text","content":"!rechts"}],"attachments":[],"reply_to":"p14","references":["p1","p2","p3","p4","p5","p6","p7","p8","p9","p10","p11","p12","p13","p14"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(32,'maus','02d5ba7902b6a3a7fc0a5299@example.org',1,NULL,'2030-05-01 00:00:34.000000',NULL,NULL,2,'{"moment":[2,2,"d8a0c9"],"boards":[2349538782],"rows":[743108988,1225614330,3002805618,3502822123,4150831575],"red":[],"phrases":[1206281234,2228347021,2342085415,2535654976]}','2030-05-01 00:00:34.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(33,'maus','ede147208adec70bfe3b9c54@example.org',1,NULL,'2030-05-01 00:00:34.000000',NULL,NULL,2,'{"moment":[2,2,"d8a0c9"],"boards":[2349538782],"rows":[743108988,1225614330,3002805618,3502822123,4150831575],"red":[],"phrases":[1206281234,2228347021,2342085415,2535654976]}','2030-05-01 00:00:34.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(34,'maus','51163bf48a6fa24f9cb2324c@example.org',1,NULL,'2030-05-01 00:00:36.000000',NULL,NULL,2,'{"moment":[2,1,"a12871"],"boards":[2581164238],"rows":[743108988,1225614330,2677746671,3002805618,3502822123],"red":[],"phrases":[442360844,1062854094,2228347021,2488024740]}','2030-05-01 00:00:36.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(35,'maus','353727727990fde671a80c43@example.org',1,NULL,'2030-05-01 00:00:36.000000',NULL,NULL,2,'{"moment":[2,1,"a12871"],"boards":[2581164238],"rows":[743108988,1225614330,2677746671,3002805618,3502822123],"red":[],"phrases":[442360844,1062854094,2228347021,2488024740]}','2030-05-01 00:00:36.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(36,'maus','85a0998f1c1b9b92bc01dcc6@example.org',1,NULL,'2030-05-03 00:00:38.000000',NULL,NULL,2,'{"moment":[2,1,"a12871"],"boards":[2581164238],"rows":[743108988,1225614330,2677746671,3002805618,3502822123],"red":[],"phrases":[442360844,1062854094,2228347021,4011933973]}','2030-05-03 00:00:38.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(37,'maus','049e42217a7ebeb97162b1f6@example.org',1,NULL,'2030-05-03 00:00:38.000000',NULL,NULL,2,'{"moment":[2,1,"a12871"],"boards":[2581164238],"rows":[743108988,1225614330,2677746671,3002805618,3502822123],"red":[],"phrases":[442360844,1062854094,2228347021,4011933973]}','2030-05-03 00:00:38.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(38,'maus','p16',2,'e9e5690a50','2030-05-03 00:00:40.000000',NULL,NULL,1,'{"moment":[1,1,"a12871"],"boards":[1352310941],"rows":[1225614330,2677746671,3002805618,3502822123,3842580783],"red":[],"phrases":[]}',NULL,NULL,NULL,'{"id":"p16","author":{"account":"clara@example.org","name":"Clara"},"arrived":"2030-05-03T00:00:40Z","bodies":[{"markup":"text","content":"\n01. |S|o|_|_|_|_|_|_|_|_|_|x|\n02. |_|_|_|_|_|_|_|_|_|_|_|x|\n03. |_|_|1|_|2|_|3|_|_|_|_|x|\n04. |_|_|_|_|_|_|4|_|_|_|_|x|\n05. |_|_|_|_|_|_|_|Z|_|_|5|x|\n"}],"attachments":[],"reply_to":null,"references":[],"subject":"Liste","recipients":[],"mailing_list":"games@lists.example.org","url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(39,'maus','6be162d5b62cdbfa30517217@example.org',2,NULL,'2030-05-03 00:00:46.000000',NULL,NULL,1,'{"moment":[1,1,"a12871"],"boards":[1295540884,1352310941,2540351311],"rows":[1062989044,1225614330,2677746671,3002805618,3086049523,3502822123,3842580783],"red":[],"phrases":[92246326,402219016,418706280,771866314,1367278223,1552929128,1649020716,1753518589,2228347021,2532595292,2719075940,2863745403,2885111997,2919922465,3618691999,4048827570,4148956943]}','2030-05-03 00:00:46.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(40,'maus','p17',2,'040fa53edc','2030-05-03 00:00:42.000000','p16',NULL,1,'{"moment":[1,1,"a12871"],"boards":[1352310941],"rows":[1225614330,2677746671,3002805618,3502822123,3842580783],"red":[[3,3]],"phrases":[2563130371]}',NULL,NULL,NULL,'{"id":"p17","author":{"account":"dirk@example.org","name":"Dirk"},"arrived":"2030-05-03T00:00:42Z","bodies":[{"markup":"bbcode","content":"So?\n\n01. |S|o|_|_|_|_|_|_|_|_|_|x|\n02. |_|_|_|_|_|_|_|_|_|_|_|x|\n03. |_|_|[color=red]1[/color]|_|2|_|3|_|_|_|_|x|\n04. |_|_|_|_|_|_|4|_|_|_|_|x|\n05. |_|_|_|_|_|_|_|Z|_|_|5|x|\n"}],"attachments":[],"reply_to":"p16","references":["p16"],"subject":"Maus","recipients":[],"mailing_list":"games@lists.example.org","url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(41,'maus','41541f87c8ff68e027fccea7@example.org',2,NULL,'2030-05-03 00:00:46.000000',NULL,NULL,1,'{"moment":[1,1,"a12871"],"boards":[1352310941],"rows":[1225614330,2677746671,3002805618,3502822123,3842580783],"red":[],"phrases":[854521912,1552929128,2228347021,4148956943]}','2030-05-03 00:00:46.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(42,'maus','p18',2,'040fa53edc','2030-05-03 00:00:44.000000','p16',NULL,1,'{"moment":[1,1,"a12871"],"boards":[],"rows":[],"red":[],"phrases":[]}',NULL,NULL,NULL,'{"id":"p18","author":{"account":"dirk@example.org","name":"Dirk"},"arrived":"2030-05-03T00:00:44Z","bodies":[{"markup":"text","content":""}],"attachments":[],"reply_to":"p16","references":["p16"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":true}');
INSERT INTO "post" VALUES(43,'maus','16a3de2fac7981817343cb09@example.org',2,NULL,'2030-05-03 00:00:46.000000',NULL,NULL,1,'{"moment":[1,1,"a12871"],"boards":[1352310941],"rows":[1225614330,2677746671,3002805618,3502822123,3842580783],"red":[],"phrases":[536331704,1552929128,2228347021,4148956943]}','2030-05-03 00:00:46.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(44,'maus','p19',2,'d2e44eb10f','2030-05-03 00:00:48.000000',NULL,NULL,1,'{"moment":[1,1,"a12871"],"boards":[1295540884,1352310941,2540351311],"rows":[1062989044,1225614330,2677746671,3002805618,3086049523,3502822123,3842580783],"red":[],"phrases":[92246326,402219016,418706280,771866314,1367278223,1552929128,1649020716,1753518589,2228347021,2532595292,2719075940,2863745403,2885111997,2919922465,3618691999,4048827570,4148956943]}',NULL,NULL,NULL,'{"id":"p19","author":{"account":"referee@example.org","name":"Referee"},"arrived":"2030-05-03T00:00:48Z","bodies":[{"markup":"text","content":"Spiel 1 beginnt! Der Spielplan kommt von Clara.\n\nZug 1: Clara zieht nach rechts auf Reihe 1, Spalte 2.\n\nLeider lässt sich dieser Spielplan nicht gewinnen. Weil das Spiel schon begonnen hat, gilt er trotzdem.\n\nZwischenziel 5 (Reihe 5, Spalte 11) liegt direkt neben der Katze in Reihe 5, Spalte 12 und ist darum tödlich.\n\nDie Skizze zeigt es in eckigen Klammern (~ ist tödlich):\n\n      1       5         10\n  01  S · · · · · · · · · ~ x\n  02  · · · · · · · · · · ~ x\n  03  · · 1 · 2 · 3 · · · ~ x\n  04  · · · · · · 4 · · · ~ x\n  05  · · · · · · · Z · ·[5 x]\n\nMein Vorschlag, damit der Spielplan von Clara zu gewinnen ist:\n\n  • Zwischenziel 5 rückt von Reihe 5, Spalte 11 nach Reihe 5, Spalte 10.\n\nDies ist nur der Vorschlag, nicht das laufende Spiel. Clara kann ihn mit „!ok“ annehmen oder ihn posten; damit beginnt ein neues Spiel:\n\n  01. |S|_|_|_|_|_|_|_|_|_|_|x|\n  02. |_|_|_|_|_|_|_|_|_|_|_|x|\n  03. |_|_|1|_|2|_|3|_|_|_|_|x|\n  04. |_|_|_|_|_|_|4|_|_|_|_|x|\n  05. |_|_|_|_|_|_|_|Z|_|5|_|x|\n\nAls Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer Clara.\n\nSpiel 1 nach Zug 1, zum Kopieren. Die Maus (O) steht in Reihe 1, Spalte 2:\n\n  01. |S|O|_|_|_|_|_|_|_|_|_|x|\n  02. |_|_|_|_|_|_|_|_|_|_|_|x|\n  03. |_|_|1|_|2|_|3|_|_|_|_|x|\n  04. |_|_|_|_|_|_|4|_|_|_|_|x|\n  05. |_|_|_|_|_|_|_|Z|_|_|5|x|\n"},{"markup":"html","content":"<!DOCTYPE html>\n<html lang=\"de\"><head><meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\"><meta name=\"color-scheme\" content=\"light dark\">\n<style>@media (min-width:600px){pre{font-size:15px!important;letter-spacing:0!important}}</style>\n</head><body><div style=\"font:15px/1.45 system-ui,Arial,sans-serif;max-width:40em;overflow-wrap:break-word\">\n<p><b>Spiel 1 beginnt!</b> Der Spielplan kommt von Clara.</p>\n\n<p><b>Zug 1: Clara zieht nach rechts auf Reihe 1, Spalte 2.</b></p>\n\n<p><b>Leider lässt sich dieser Spielplan nicht gewinnen.</b> Weil das Spiel schon begonnen hat, gilt er trotzdem.</p>\n\n<p>Zwischenziel 5 (Reihe 5, Spalte 11) liegt direkt neben der Katze in Reihe 5, Spalte 12 und ist darum tödlich.</p>\n\n<p>Die Skizze zeigt es in eckigen Klammern (~ ist tödlich):</p>\n\n<pre style=\"font:13px/1.3 Menlo,Consolas,monospace;letter-spacing:-1.7px;white-space:pre;overflow-x:auto;width:fit-content;max-width:100%;padding:2px\"><span style=\"color:#888\">    1       5         10</span>\n01  S · · · · · · · · · <span style=\"background:#8884\">~ x</span>\n02  · · · · · · · · · · <span style=\"background:#8884\">~ x</span>\n03  · · 1 · 2 · 3 · · · <span style=\"background:#8884\">~ x</span>\n04  · · · · · · 4 · · · <span style=\"background:#8884\">~ x</span>\n05  · · · · · · · Z · ·<b style=\"color:#000;background:#fd5\">[5 x]</b></pre>\n\n<p><b>Mein Vorschlag,</b> damit der Spielplan von Clara zu gewinnen ist:</p>\n\n<ul style=\"padding-left:1.3em\"><li>Zwischenziel 5 rückt von Reihe 5, Spalte 11 nach Reihe 5, Spalte 10.</li></ul>\n\n<p><b>Dies ist nur der Vorschlag, nicht das laufende Spiel.</b> Clara kann ihn mit „!ok“ annehmen oder ihn posten; damit beginnt ein neues Spiel:</p>\n\n<pre style=\"font:13px/1.3 Menlo,Consolas,monospace;letter-spacing:-1.7px;white-space:pre;overflow-x:auto;width:fit-content;max-width:100%;padding:2px;background:#58f2\">01. |S|_|_|_|_|_|_|_|_|_|_|x|\n02. |_|_|_|_|_|_|_|_|_|_|_|x|\n03. |_|_|1|_|2|_|3|_|_|_|_|x|\n04. |_|_|_|_|_|_|4|_|_|_|_|x|\n05. |_|_|_|_|_|_|_|Z|_|<b style=\"color:#000;background:#8cf;outline:1px solid #8cf\">5</b>|<b style=\"color:#000;background:#8cf;outline:1px solid #8cf\">_</b>|x|</pre>\n\n<p>Als Nächstes: <b>Zwischenziel 1</b> in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer Clara.</p>\n\n<p>Zum Ziehen antippen und die Mail abschicken:<br>\n<a href=\"mailto:referee@example.org?subject=Re%3A%20Liste&amp;body=%21links%0D%0A%5B%231.1%20a12871-7965c74f69752d5ce513%5D%0D%0A\" style=\"display:inline-block;margin-top:4px;padding:11px 8px;border-radius:6px;background:#25b;color:#fff;text-decoration:none\">◂ links</a>\n<a href=\"mailto:referee@example.org?subject=Re%3A%20Liste&amp;body=%21hoch%0D%0A%5B%231.1%20a12871-7965c74f69752d5ce513%5D%0D%0A\" style=\"display:inline-block;margin-top:4px;padding:11px 8px;border-radius:6px;background:#25b;color:#fff;text-decoration:none\">▴ hoch</a>\n<a href=\"mailto:referee@example.org?subject=Re%3A%20Liste&amp;body=%21runter%0D%0A%5B%231.1%20a12871-7965c74f69752d5ce513%5D%0D%0A\" style=\"display:inline-block;margin-top:4px;padding:11px 8px;border-radius:6px;background:#25b;color:#fff;text-decoration:none\">▾ runter</a>\n<a href=\"mailto:referee@example.org?subject=Re%3A%20Liste&amp;body=%21rechts%0D%0A%5B%231.1%20a12871-7965c74f69752d5ce513%5D%0D%0A\" style=\"display:inline-block;margin-top:4px;padding:11px 8px;border-radius:6px;background:#25b;color:#fff;text-decoration:none\">rechts ▸</a>\n</p>\n\n<p>Spiel 1 nach Zug 1, zum Kopieren. Die Maus (O) steht in Reihe 1, Spalte 2:</p>\n\n<pre style=\"font:13px/1.3 Menlo,Consolas,monospace;letter-spacing:-1.7px;white-space:pre;overflow-x:auto;width:fit-content;max-width:100%;padding:2px\">01. |S|<b style=\"color:#d00;background:#fdd;outline:1px solid #fdd\">O</b>|_|_|_|_|_|_|_|_|_|x|\n02. |_|_|_|_|_|_|_|_|_|_|_|x|\n03. |_|_|1|_|2|_|3|_|_|_|_|x|\n04. |_|_|_|_|_|_|4|_|_|_|_|x|\n05. |_|_|_|_|_|_|_|Z|_|_|5|x|</pre>\n</div></body></html>\n"}],"attachments":[],"reply_to":null,"references":[],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"referee","echo_of":"6be162d5b62cdbfa30517217@example.org","bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(45,'maus','p20',3,'9bd684004c','2030-05-03 00:00:50.000000',NULL,NULL,0,'{"moment":null,"boards":[],"rows":[],"red":[],"phrases":[3109426870]}',NULL,NULL,NULL,'{"id":"p20","author":{"account":"emma@example.org","name":"Emma"},"arrived":"2030-05-03T00:00:50Z","bodies":[{"markup":"text","content":"!stop"}],"attachments":[],"reply_to":null,"references":[],"subject":"Ruhe","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(46,'maus','57fb0e66ced467a335099e0d@example.org',3,NULL,'2030-05-03 00:00:56.000000',NULL,NULL,0,'{"moment":null,"boards":[],"rows":[],"red":[],"phrases":[1310344835]}','2030-05-03 00:00:56.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(47,'maus','p21',4,'ec0dd444ad','2030-05-03 00:00:52.000000',NULL,NULL,0,'{"moment":null,"boards":[],"rows":[],"red":[],"phrases":[3111268817]}',NULL,NULL,NULL,'{"id":"p21","author":{"account":"fritz@example.org","name":"Fritz"},"arrived":"2030-05-03T00:00:52Z","bodies":[{"markup":"text","content":"Hallo"}],"attachments":[],"reply_to":null,"references":[],"subject":"Hallo","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(48,'maus','p22',NULL,'b8a7be5bbb','2030-05-03 00:00:54.000000',NULL,NULL,0,'{"moment":null,"boards":[],"rows":[],"red":[],"phrases":[]}',NULL,NULL,NULL,'{"id":"p22","author":{"account":"mailer-daemon@example.org","name":"Mailer-Daemon"},"arrived":"2030-05-03T00:00:54Z","bodies":[{"markup":"text","content":""}],"attachments":[],"reply_to":null,"references":[],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"robot","echo_of":null,"bounced":["fritz@example.org"],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(49,'maus','379f28ccaa4d23bc4af42f8b@example.org',2,NULL,'2030-05-03 00:00:56.000000',NULL,NULL,1,'{"moment":[1,1,"a12871"],"boards":[1352310941],"rows":[1225614330,2677746671,3002805618,3502822123,3842580783],"red":[],"phrases":[1552929128,2096922657,3564055435]}','2030-05-03 00:00:56.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(50,'maus','p23',5,'a520245583','2030-05-03 00:00:58.000000',NULL,NULL,1,'{"moment":[1,0,"e3b0c4"],"boards":[2068172165],"rows":[1225614330,3002805618,3086049523,3502822123,3547631166],"red":[],"phrases":[]}',NULL,NULL,NULL,'{"id":"p23","author":{"account":"hanna@example.org","name":"Hanna"},"arrived":"2030-05-03T00:00:58Z","bodies":[{"markup":"text","content":"\n01. |S|_|_|_|_|_|_|_|_|_|_|x|\n02. |_|_|_|_|_|_|_|_|_|_|_|x|\n03. |_|_|1|_|2|_|3|_|_|_|_|x|\n04. |_|_|_|_|_|_|4|_|_|_|_|x|\n05. |_|_|_|_|_|_|5|Z|_|_|_|x|\n"}],"attachments":[],"reply_to":null,"references":[],"subject":"Sieg","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(51,'maus','cd3ee8ace8724e38b8eb271a@example.org',5,NULL,'2030-05-03 00:01:22.000000',NULL,NULL,1,'{"moment":[1,0,"e3b0c4"],"boards":[2068172165],"rows":[1225614330,3002805618,3086049523,3502822123,3547631166],"red":[],"phrases":[2228347021,2650274842,3393416925,3637113299]}','2030-05-03 00:01:22.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(52,'maus','p24',5,'0cc77aa9ca','2030-05-03 00:01:00.000000','p23',NULL,1,'{"moment":[1,1,"25dfd2"],"boards":[],"rows":[],"red":[],"phrases":[3902451096]}',NULL,NULL,NULL,'{"id":"p24","author":{"account":"anna@example.org","name":"Anna"},"arrived":"2030-05-03T00:01:00Z","bodies":[{"markup":"text","content":"!runter"}],"attachments":[],"reply_to":"p23","references":["p23"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(53,'maus','9a7f9d6849464faa2ad491b5@example.org',5,NULL,'2030-05-03 00:01:22.000000',NULL,NULL,1,'{"moment":[1,1,"25dfd2"],"boards":[1163513736],"rows":[1225614330,2798787446,3086049523,3502822123,3547631166],"red":[],"phrases":[1258915633,2220442277,2228347021,2342085415]}','2030-05-03 00:01:22.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(54,'maus','p25',5,'5d5a23977b','2030-05-03 00:01:02.000000','p24',NULL,1,'{"moment":[1,2,"03b5b7"],"boards":[],"rows":[],"red":[],"phrases":[3902451096]}',NULL,NULL,NULL,'{"id":"p25","author":{"account":"bernd@example.org","name":"Bernd"},"arrived":"2030-05-03T00:01:02Z","bodies":[{"markup":"text","content":"!runter"}],"attachments":[],"reply_to":"p24","references":["p23","p24"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(55,'maus','6e4f239cd40caa841701bda7@example.org',5,NULL,'2030-05-03 00:01:22.000000',NULL,NULL,1,'{"moment":[1,2,"03b5b7"],"boards":[1090509950],"rows":[1562662398,2798787446,3086049523,3502822123,3547631166],"red":[],"phrases":[1062854094,2228347021,2904504103,3238435602]}','2030-05-03 00:01:22.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(56,'maus','p26',5,'0cc77aa9ca','2030-05-03 00:01:04.000000','p25',NULL,1,'{"moment":[1,3,"c9ca79"],"boards":[],"rows":[],"red":[],"phrases":[1274194773]}',NULL,NULL,NULL,'{"id":"p26","author":{"account":"anna@example.org","name":"Anna"},"arrived":"2030-05-03T00:01:04Z","bodies":[{"markup":"text","content":"!rechts"}],"attachments":[],"reply_to":"p25","references":["p23","p24","p25"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(57,'maus','b35e4fa81eed413f4c698756@example.org',5,NULL,'2030-05-03 00:01:22.000000',NULL,NULL,1,'{"moment":[1,3,"c9ca79"],"boards":[3871029689],"rows":[1968053986,2798787446,3086049523,3502822123,3547631166],"red":[],"phrases":[930211134,2228347021,2342085415,2605905114]}','2030-05-03 00:01:22.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(58,'maus','p27',5,'5d5a23977b','2030-05-03 00:01:06.000000','p26',NULL,1,'{"moment":[1,4,"b6c0c2"],"boards":[],"rows":[],"red":[],"phrases":[1274194773]}',NULL,NULL,NULL,'{"id":"p27","author":{"account":"bernd@example.org","name":"Bernd"},"arrived":"2030-05-03T00:01:06Z","bodies":[{"markup":"text","content":"!rechts"}],"attachments":[],"reply_to":"p26","references":["p23","p24","p25","p26"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(59,'maus','83a476d40cd982433aec0768@example.org',5,NULL,'2030-05-03 00:01:22.000000',NULL,NULL,1,'{"moment":[1,4,"b6c0c2"],"boards":[2373818565],"rows":[2798787446,3086049523,3502822123,3532892185,3547631166],"red":[],"phrases":[375928603,2228347021,2932689934,3247592652]}','2030-05-03 00:01:22.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(60,'maus','p28',5,'0cc77aa9ca','2030-05-03 00:01:08.000000','p27',NULL,1,'{"moment":[1,5,"db80bc"],"boards":[],"rows":[],"red":[],"phrases":[1274194773]}',NULL,NULL,NULL,'{"id":"p28","author":{"account":"anna@example.org","name":"Anna"},"arrived":"2030-05-03T00:01:08Z","bodies":[{"markup":"text","content":"!rechts"}],"attachments":[],"reply_to":"p27","references":["p23","p24","p25","p26","p27"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(61,'maus','3577fe1f63e7e0a1e61860b5@example.org',5,NULL,'2030-05-03 00:01:22.000000',NULL,NULL,1,'{"moment":[1,5,"db80bc"],"boards":[1567839256],"rows":[2798787446,3086049523,3502822123,3547631166,4238502091],"red":[],"phrases":[399685623,659042559,2070164585,2228347021]}','2030-05-03 00:01:22.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(62,'maus','p29',5,'5d5a23977b','2030-05-03 00:01:10.000000','p28',NULL,1,'{"moment":[1,6,"5fcd04"],"boards":[],"rows":[],"red":[],"phrases":[1274194773]}',NULL,NULL,NULL,'{"id":"p29","author":{"account":"bernd@example.org","name":"Bernd"},"arrived":"2030-05-03T00:01:10Z","bodies":[{"markup":"text","content":"!rechts"}],"attachments":[],"reply_to":"p28","references":["p23","p24","p25","p26","p27","p28"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(63,'maus','04c34536df9f4919f11d8a9b@example.org',5,NULL,'2030-05-03 00:01:22.000000',NULL,NULL,1,'{"moment":[1,6,"5fcd04"],"boards":[2817896744],"rows":[847351516,2798787446,3086049523,3502822123,3547631166],"red":[],"phrases":[1754382705,2062790881,2228347021,4106232594]}','2030-05-03 00:01:22.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(64,'maus','p30',5,'0cc77aa9ca','2030-05-03 00:01:12.000000','p29',NULL,1,'{"moment":[1,7,"ca3f04"],"boards":[],"rows":[],"red":[],"phrases":[1274194773]}',NULL,NULL,NULL,'{"id":"p30","author":{"account":"anna@example.org","name":"Anna"},"arrived":"2030-05-03T00:01:12Z","bodies":[{"markup":"text","content":"!rechts"}],"attachments":[],"reply_to":"p29","references":["p23","p24","p25","p26","p27","p28","p29"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(65,'maus','64213f4e645e2ced6a689d1b@example.org',5,NULL,'2030-05-03 00:01:22.000000',NULL,NULL,1,'{"moment":[1,7,"ca3f04"],"boards":[383366079],"rows":[2598513550,2798787446,3086049523,3502822123,3547631166],"red":[],"phrases":[139229616,724629843,1287549724,2228347021]}','2030-05-03 00:01:22.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(66,'maus','p31',5,'5d5a23977b','2030-05-03 00:01:14.000000','p30',NULL,1,'{"moment":[1,8,"97e7f5"],"boards":[],"rows":[],"red":[],"phrases":[1274194773]}',NULL,NULL,NULL,'{"id":"p31","author":{"account":"bernd@example.org","name":"Bernd"},"arrived":"2030-05-03T00:01:14Z","bodies":[{"markup":"text","content":"!rechts"}],"attachments":[],"reply_to":"p30","references":["p23","p24","p25","p26","p27","p28","p29","p30"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(67,'maus','54ef3387ae4e5a2260e795e2@example.org',5,NULL,'2030-05-03 00:01:22.000000',NULL,NULL,1,'{"moment":[1,8,"97e7f5"],"boards":[3967502476],"rows":[2798787446,3086049523,3502822123,3547631166,3786334978],"red":[],"phrases":[2228347021,2265905454,2385439773,3153539362]}','2030-05-03 00:01:22.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(68,'maus','p32',5,'0cc77aa9ca','2030-05-03 00:01:16.000000','p31',NULL,1,'{"moment":[1,9,"f9f7b0"],"boards":[],"rows":[],"red":[],"phrases":[3902451096]}',NULL,NULL,NULL,'{"id":"p32","author":{"account":"anna@example.org","name":"Anna"},"arrived":"2030-05-03T00:01:16Z","bodies":[{"markup":"text","content":"!runter"}],"attachments":[],"reply_to":"p31","references":["p23","p24","p25","p26","p27","p28","p29","p30","p31"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(69,'maus','7a60a39c034e79d24b4efc7a@example.org',5,NULL,'2030-05-03 00:01:22.000000',NULL,NULL,1,'{"moment":[1,9,"f9f7b0"],"boards":[415630466],"rows":[2798787446,3061918431,3086049523,3547631166,3786334978],"red":[],"phrases":[511093372,2228347021,4092457611,4169231786]}','2030-05-03 00:01:22.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(70,'maus','p33',5,'5d5a23977b','2030-05-03 00:01:18.000000','p32',NULL,1,'{"moment":[1,10,"3015c8"],"boards":[],"rows":[],"red":[],"phrases":[3902451096]}',NULL,NULL,NULL,'{"id":"p33","author":{"account":"bernd@example.org","name":"Bernd"},"arrived":"2030-05-03T00:01:18Z","bodies":[{"markup":"text","content":"!runter"}],"attachments":[],"reply_to":"p32","references":["p23","p24","p25","p26","p27","p28","p29","p30","p31","p32"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(71,'maus','864274cbf0e13605913b8efa@example.org',5,NULL,'2030-05-03 00:01:22.000000',NULL,NULL,1,'{"moment":[1,10,"3015c8"],"boards":[3050516243],"rows":[2120328623,2798787446,3061918431,3086049523,3786334978],"red":[],"phrases":[1715887343,2228347021,2798056155,3768847083]}','2030-05-03 00:01:22.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(72,'maus','p34',5,'0cc77aa9ca','2030-05-03 00:01:20.000000','p33',NULL,1,'{"moment":[1,11,"eb7745"],"boards":[],"rows":[],"red":[],"phrases":[1274194773]}',NULL,NULL,NULL,'{"id":"p34","author":{"account":"anna@example.org","name":"Anna"},"arrived":"2030-05-03T00:01:20Z","bodies":[{"markup":"text","content":"!rechts"}],"attachments":[],"reply_to":"p33","references":["p23","p24","p25","p26","p27","p28","p29","p30","p31","p32","p33"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(73,'maus','4c17af8dced92ba48eb85383@example.org',5,NULL,'2030-05-03 00:01:22.000000',NULL,NULL,1,'{"moment":[1,11,"eb7745"],"boards":[],"rows":[],"red":[],"phrases":[402219016,1055780373,1245419557,1884427317,2410187999,2885111997,2918892692,2919922465,3032329580,4085467001,4277477031]}','2030-05-03 00:01:22.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(74,'maus','ca973fbf9dc91a5ae411ede4@example.org',5,NULL,'2030-05-03 00:01:22.000000',NULL,NULL,1,'{"moment":[1,11,"eb7745"],"boards":[],"rows":[],"red":[],"phrases":[402219016,1055780373,1245419557,1884427317,2410187999,2885111997,2918892692,2919922465,3032329580,4085467001,4277477031]}','2030-05-03 00:01:22.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(75,'maus','14713b442898baab1be8e52b@example.org',5,NULL,'2030-05-03 00:01:22.000000',NULL,NULL,1,'{"moment":[1,11,"eb7745"],"boards":[],"rows":[],"red":[],"phrases":[139229616,399685623,402219016,930211134,1055780373,1245419557,1884427317,2385439773,2410187999,2885111997,2918892692,2919922465,3032329580,3238435602,3247592652,3768847083,4085467001,4106232594,4169231786,4277477031]}','2030-05-03 00:01:22.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(76,'maus','p35',6,'289d6e9c47','2030-05-03 00:01:24.000000',NULL,NULL,0,'{"moment":null,"boards":[],"rows":[],"red":[],"phrases":[1727797418]}',NULL,NULL,NULL,'{"id":"p35","author":{"account":"ida@example.org","name":"Ida"},"arrived":"2030-05-03T00:01:24Z","bodies":[{"markup":"text","content":"!hilfe"}],"attachments":[],"reply_to":null,"references":[],"subject":"Wie?","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(77,'maus','91116da280d638814cc34202@example.org',6,NULL,'2030-05-03 00:01:28.000000',NULL,NULL,0,'{"moment":null,"boards":[],"rows":[],"red":[],"phrases":[221310896,701128843,1871443625,1990915594,2024365179,2344493587,2786760980,2933402768,3235941034]}',NULL,NULL,NULL,NULL);
INSERT INTO "post" VALUES(78,'maus','p36',7,'1bbe3b0f50','2030-05-03 00:01:26.000000',NULL,NULL,0,'{"moment":null,"boards":[],"rows":[],"red":[],"phrases":[1727797418]}',NULL,NULL,NULL,'{"id":"p36","author":{"account":"jan@example.org","name":"Jan"},"arrived":"2030-05-03T00:01:26Z","bodies":[{"markup":"text","content":"!hilfe"}],"attachments":[],"reply_to":null,"references":[],"subject":"Was?","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(79,'maus','7cff3c9c482173437d2a2c19@example.org',7,NULL,'2030-05-03 00:01:28.000000',NULL,NULL,0,'{"moment":null,"boards":[],"rows":[],"red":[],"phrases":[221310896,701128843,1871443625,1990915594,2024365179,2344493587,2786760980,2933402768,3235941034]}',NULL,NULL,NULL,NULL);
INSERT INTO "post" VALUES(80,'maus','p37',8,'9db6dd77ba','2030-05-03 00:01:30.000000',NULL,NULL,1,'{"moment":[1,0,"e3b0c4"],"boards":[2068172165],"rows":[1225614330,3002805618,3086049523,3502822123,3547631166],"red":[],"phrases":[]}',NULL,NULL,NULL,'{"id":"p37","author":{"account":"paula@example.org","name":"Paula"},"arrived":"2030-05-03T00:01:30Z","bodies":[{"markup":"text","content":"\n01. |S|_|_|_|_|_|_|_|_|_|_|x|\n02. |_|_|_|_|_|_|_|_|_|_|_|x|\n03. |_|_|1|_|2|_|3|_|_|_|_|x|\n04. |_|_|_|_|_|_|4|_|_|_|_|x|\n05. |_|_|_|_|_|_|5|Z|_|_|_|x|\n"}],"attachments":[],"reply_to":null,"references":[],"subject":"Dreimal","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(81,'maus','4e47b147b2f3b9e8c37c0bb2@example.org',8,NULL,'2030-05-03 00:01:32.000000',NULL,NULL,1,'{"moment":[1,0,"e3b0c4"],"boards":[2068172165],"rows":[1225614330,3002805618,3086049523,3502822123,3547631166],"red":[],"phrases":[2228347021,3393416925,3637113299,4045358081]}','2030-05-03 00:01:32.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(82,'maus','9d8f12b538e69b8acd9fd496@example.org',8,NULL,'2030-05-03 00:01:34.000000',NULL,NULL,1,'{"moment":[1,0,"e3b0c4"],"boards":[],"rows":[],"red":[],"phrases":[4016873162]}','2030-05-03 00:01:34.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(83,'maus','p38',8,'9db6dd77ba','2030-05-03 00:01:36.000000','p37',NULL,2,'{"moment":[2,0,"e3b0c4"],"boards":[],"rows":[],"red":[],"phrases":[3886721246]}',NULL,NULL,NULL,'{"id":"p38","author":{"account":"paula@example.org","name":"Paula"},"arrived":"2030-05-03T00:01:36Z","bodies":[{"markup":"text","content":"!nochmal"}],"attachments":[],"reply_to":"p37","references":["p37"],"subject":"Dreimal","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(84,'maus','191ddbbf3c4eabb9e25f96eb@example.org',8,NULL,'2030-05-03 00:01:38.000000',NULL,NULL,2,'{"moment":[2,0,"e3b0c4"],"boards":[2068172165],"rows":[1225614330,3002805618,3086049523,3502822123,3547631166],"red":[],"phrases":[2228347021,2472610796,3023775355,3637113299]}','2030-05-03 00:01:38.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(85,'maus','f88db8083f9fec70a264765c@example.org',8,NULL,'2030-05-03 00:01:40.000000',NULL,NULL,2,'{"moment":[2,0,"e3b0c4"],"boards":[],"rows":[],"red":[],"phrases":[4016873162]}','2030-05-03 00:01:40.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(86,'maus','p39',8,'9db6dd77ba','2030-05-03 00:01:42.000000','p38',NULL,3,'{"moment":[3,0,"e3b0c4"],"boards":[],"rows":[],"red":[],"phrases":[3886721246]}',NULL,NULL,NULL,'{"id":"p39","author":{"account":"paula@example.org","name":"Paula"},"arrived":"2030-05-03T00:01:42Z","bodies":[{"markup":"text","content":"!nochmal"}],"attachments":[],"reply_to":"p38","references":["p37","p38"],"subject":"Dreimal","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(87,'maus','997497033364310bbdb158b3@example.org',8,NULL,'2030-05-03 00:01:44.000000',NULL,NULL,3,'{"moment":[3,0,"e3b0c4"],"boards":[2068172165],"rows":[1225614330,3002805618,3086049523,3502822123,3547631166],"red":[],"phrases":[2228347021,2652053017,3299099637,3637113299]}','2030-05-03 00:01:44.000000',NULL,NULL,NULL);
INSERT INTO "post" VALUES(88,'board','11',9,'cccaf64e75','2026-12-25 07:02:18.746841',NULL,'http://127.0.0.1:35221/showthread.php?tid=7&pid=11#pid11',0,'{"moment":null,"boards":[],"rows":[],"red":[],"phrases":[4090760701]}','2030-05-03 00:01:46.000000','f865256c77f3fc9f','747d07223f03ed52','{"id":"11","author":{"account":"anna","name":"anna"},"arrived":"2026-12-25T07:02:18.746841Z","bodies":[{"markup":"html","content":"Geplauder 10"}],"attachments":[],"reply_to":null,"references":[],"subject":"","recipients":[],"mailing_list":null,"url":"http://127.0.0.1:35221/showthread.php?tid=7&pid=11#pid11","origin":"person","echo_of":null,"bounced":[],"verified":true,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(89,'board','12',9,'e5ab8e9a5d','2026-12-25 07:02:18.746841',NULL,'http://127.0.0.1:35221/showthread.php?tid=7&pid=12#pid12',0,'{"moment":null,"boards":[],"rows":[],"red":[],"phrases":[2228436331]}','2030-05-03 00:01:46.000000','f865256c77f3fc9f','ade3c700f1d4906a','{"id":"12","author":{"account":"bernd","name":"bernd"},"arrived":"2026-12-25T07:02:18.746841Z","bodies":[{"markup":"html","content":"Geplauder 11"}],"attachments":[],"reply_to":null,"references":[],"subject":"","recipients":[],"mailing_list":null,"url":"http://127.0.0.1:35221/showthread.php?tid=7&pid=12#pid12","origin":"person","echo_of":null,"bounced":[],"verified":true,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(90,'board','13',9,'b236580a22','2026-12-25 07:02:18.746841',NULL,'http://127.0.0.1:35221/showthread.php?tid=7&pid=13#pid13',1,'{"moment":[1,2,"d8a0c9"],"boards":[735116418],"rows":[918709492,2292690649,2897971504,2936526309,3442748028],"red":[],"phrases":[]}','2030-05-03 00:01:46.000000',NULL,'19ebdd670a7db40d','{"id":"13","author":{"account":"lea","name":"lea"},"arrived":"2026-12-25T07:02:18.746841Z","bodies":[{"markup":"html","content":"<br>\n01. |S|o|o|_|_|_|_|_|_|_|x|_|<br>\n02. |_|_|_|_|_|_|_|_|_|_|x|_|<br>\n03. |_|_|1|_|2|_|3|_|_|_|x|_|<br>\n04. |_|_|_|_|_|_|4|_|_|_|x|_|<br>\n05. |_|_|_|_|_|_|5|Z|_|_|x|_|"}],"attachments":[],"reply_to":null,"references":[],"subject":"","recipients":[],"mailing_list":null,"url":"http://127.0.0.1:35221/showthread.php?tid=7&pid=13#pid13","origin":"person","echo_of":null,"bounced":[],"verified":true,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(91,'board','14',9,'717b34a553','2026-12-25 07:02:18.746841',NULL,'http://127.0.0.1:35221/showthread.php?tid=7&pid=14#pid14',1,'{"moment":[1,3,"09635b"],"boards":[596682207],"rows":[918709492,2794876427,2897971504,2936526309,3442748028],"red":[],"phrases":[]}','2030-05-03 00:01:46.000000',NULL,'765dc38e0c87c44c','{"id":"14","author":{"account":"kai","name":"kai"},"arrived":"2026-12-25T07:02:18.746841Z","bodies":[{"markup":"html","content":"<br>\n01. |S|o|o|o|_|_|_|_|_|_|x|_|<br>\n02. |_|_|_|_|_|_|_|_|_|_|x|_|<br>\n03. |_|_|1|_|2|_|3|_|_|_|x|_|<br>\n04. |_|_|_|_|_|_|4|_|_|_|x|_|<br>\n05. |_|_|_|_|_|_|5|Z|_|_|x|_|"}],"attachments":[],"reply_to":null,"references":[],"subject":"","recipients":[],"mailing_list":null,"url":"http://127.0.0.1:35221/showthread.php?tid=7&pid=14#pid14","origin":"person","echo_of":null,"bounced":[],"verified":true,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(92,'board','15',9,'b236580a22','2026-12-25 07:02:18.746841',NULL,'http://127.0.0.1:35221/showthread.php?tid=7&pid=15#pid15',1,'{"moment":[1,4,"542467"],"boards":[250926482],"rows":[593182070,918709492,2897971504,2936526309,3442748028],"red":[],"phrases":[]}','2030-05-03 00:01:46.000000',NULL,'ea2ee7a20e02071d','{"id":"15","author":{"account":"lea","name":"lea"},"arrived":"2026-12-25T07:02:18.746841Z","bodies":[{"markup":"html","content":"<br>\n01. |S|o|o|o|o|_|_|_|_|_|x|_|<br>\n02. |_|_|_|_|_|_|_|_|_|_|x|_|<br>\n03. |_|_|1|_|2|_|3|_|_|_|x|_|<br>\n04. |_|_|_|_|_|_|4|_|_|_|x|_|<br>\n05. |_|_|_|_|_|_|5|Z|_|_|x|_|"}],"attachments":[],"reply_to":null,"references":[],"subject":"","recipients":[],"mailing_list":null,"url":"http://127.0.0.1:35221/showthread.php?tid=7&pid=15#pid15","origin":"person","echo_of":null,"bounced":[],"verified":true,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(93,'board','16',9,'717b34a553','2026-12-25 07:02:18.746841',NULL,'http://127.0.0.1:35221/showthread.php?tid=7&pid=16#pid16',2,'{"moment":[2,0,"e3b0c4"],"boards":[2068172165],"rows":[1225614330,3002805618,3086049523,3502822123,3547631166],"red":[],"phrases":[]}','2030-05-03 00:01:46.000000',NULL,'7880834e8779b825','{"id":"16","author":{"account":"kai","name":"kai"},"arrived":"2026-12-25T07:02:18.746841Z","bodies":[{"markup":"html","content":"<br>\n01. |S|_|_|_|_|_|_|_|_|_|_|x|<br>\n02. |_|_|_|_|_|_|_|_|_|_|_|x|<br>\n03. |_|_|1|_|2|_|3|_|_|_|_|x|<br>\n04. |_|_|_|_|_|_|4|_|_|_|_|x|<br>\n05. |_|_|_|_|_|_|5|Z|_|_|_|x|"}],"attachments":[],"reply_to":null,"references":[],"subject":"","recipients":[],"mailing_list":null,"url":"http://127.0.0.1:35221/showthread.php?tid=7&pid=16#pid16","origin":"person","echo_of":null,"bounced":[],"verified":true,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(94,'board','17',9,'cccaf64e75','2026-12-25 07:02:18.746841',NULL,'http://127.0.0.1:35221/showthread.php?tid=7&pid=17#pid17',2,'{"moment":[2,0,"e3b0c4"],"boards":[],"rows":[],"red":[],"phrases":[353498514]}','2030-05-03 00:01:46.000000','f865256c77f3fc9f','118c0772de76afef','{"id":"17","author":{"account":"anna","name":"anna"},"arrived":"2026-12-25T07:02:18.746841Z","bodies":[{"markup":"html","content":"Geplauder 0"}],"attachments":[],"reply_to":null,"references":[],"subject":"","recipients":[],"mailing_list":null,"url":"http://127.0.0.1:35221/showthread.php?tid=7&pid=17#pid17","origin":"person","echo_of":null,"bounced":[],"verified":true,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(95,'board','18',9,'e5ab8e9a5d','2026-12-25 07:02:18.746841',NULL,'http://127.0.0.1:35221/showthread.php?tid=7&pid=18#pid18',2,'{"moment":[2,0,"e3b0c4"],"boards":[],"rows":[],"red":[],"phrases":[1645659396]}','2030-05-03 00:01:46.000000','f865256c77f3fc9f','3fc98663192b0dfd','{"id":"18","author":{"account":"bernd","name":"bernd"},"arrived":"2026-12-25T07:02:18.746841Z","bodies":[{"markup":"html","content":"Geplauder 1"}],"attachments":[],"reply_to":null,"references":[],"subject":"","recipients":[],"mailing_list":null,"url":"http://127.0.0.1:35221/showthread.php?tid=7&pid=18#pid18","origin":"person","echo_of":null,"bounced":[],"verified":true,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(96,'board','19',9,'717b34a553','2026-12-25 07:02:18.746841',NULL,'http://127.0.0.1:35221/showthread.php?tid=7&pid=19#pid19',2,'{"moment":[2,1,"a12871"],"boards":[1726418828],"rows":[1225614330,2677746671,3002805618,3502822123,3547631166],"red":[],"phrases":[]}','2030-05-03 00:01:46.000000',NULL,'b014e60d5ba197ed','{"id":"19","author":{"account":"kai","name":"kai"},"arrived":"2026-12-25T07:02:18.746841Z","bodies":[{"markup":"html","content":"<br>\n01. |S|o|_|_|_|_|_|_|_|_|_|x|<br>\n02. |_|_|_|_|_|_|_|_|_|_|_|x|<br>\n03. |_|_|1|_|2|_|3|_|_|_|_|x|<br>\n04. |_|_|_|_|_|_|4|_|_|_|_|x|<br>\n05. |_|_|_|_|_|_|5|Z|_|_|_|x|"}],"attachments":[],"reply_to":null,"references":[],"subject":"","recipients":[],"mailing_list":null,"url":"http://127.0.0.1:35221/showthread.php?tid=7&pid=19#pid19","origin":"person","echo_of":null,"bounced":[],"verified":true,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(97,'board','20',9,'b236580a22','2026-12-25 07:02:18.746841',NULL,'http://127.0.0.1:35221/showthread.php?tid=7&pid=20#pid20',2,'{"moment":[2,2,"d8a0c9"],"boards":[1932878492],"rows":[1225614330,3002805618,3502822123,3547631166,4150831575],"red":[],"phrases":[]}','2030-05-03 00:01:46.000000',NULL,'d336e465330cef84','{"id":"20","author":{"account":"lea","name":"lea"},"arrived":"2026-12-25T07:02:18.746841Z","bodies":[{"markup":"html","content":"<br>\n01. |S|o|o|_|_|_|_|_|_|_|_|x|<br>\n02. |_|_|_|_|_|_|_|_|_|_|_|x|<br>\n03. |_|_|1|_|2|_|3|_|_|_|_|x|<br>\n04. |_|_|_|_|_|_|4|_|_|_|_|x|<br>\n05. |_|_|_|_|_|_|5|Z|_|_|_|x|"}],"attachments":[],"reply_to":null,"references":[],"subject":"","recipients":[],"mailing_list":null,"url":"http://127.0.0.1:35221/showthread.php?tid=7&pid=20#pid20","origin":"person","echo_of":null,"bounced":[],"verified":true,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(98,'board','edec9e22485b',9,NULL,'2030-05-03 00:01:46.000000',NULL,NULL,2,'{"moment":[2,2,"d8a0c9"],"boards":[1932878492],"rows":[1225614330,3002805618,3502822123,3547631166,4150831575],"red":[],"phrases":[1206281234,1394797076,1548633132]}',NULL,NULL,NULL,NULL);
INSERT INTO "post" VALUES(99,'board','21',9,'51c15d629d','2026-12-25 07:02:18.882583',NULL,'http://127.0.0.1:35221/showthread.php?tid=7&pid=21#pid21',2,'{"moment":[2,2,"d8a0c9"],"boards":[1932878492],"rows":[1225614330,3002805618,3502822123,3547631166,4150831575],"red":[],"phrases":[1206281234,1394797076,1548633132]}','2030-05-03 00:01:48.000000',NULL,'af9739ead5e38413','{"id":"21","author":{"account":"schiri","name":"schiri"},"arrived":"2026-12-25T07:02:18.882583Z","bodies":[{"markup":"html","content":"<span style=\"font-size:70%\"><span style=\"color:#999999\">Ref. edec9e22485b</span></span><br>\n<strong>Hallo! Ab jetzt bin ich hier der Schiedsrichter.</strong> Ich prüfe jeden Zug und antworte mit dem aktuellen Spielplan. Das laufende Spiel habe ich aus euren Beiträgen übernommen. Mit „!hilfe“ erfahrt ihr mehr.<br>\n<br>\nAls Nächstes: <strong>Zwischenziel 1</strong> in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer lea.<br>\n<br>\nSpiel 2 nach Zug 2, zum Kopieren. Die Maus (O) steht in Reihe 1, Spalte 3:<br>\n<br>\n01. |S|o|<span style=\"color:#FF0000\"><strong>O</strong></span>|_|_|_|_|_|_|_|_|x|<br>\n02. |_|_|_|_|_|_|_|_|_|_|_|x|<br>\n03. |_|_|1|_|2|_|3|_|_|_|_|x|<br>\n04. |_|_|_|_|_|_|4|_|_|_|_|x|<br>\n05. |_|_|_|_|_|_|5|Z|_|_|_|x|"}],"attachments":[],"reply_to":null,"references":[],"subject":"","recipients":[],"mailing_list":null,"url":"http://127.0.0.1:35221/showthread.php?tid=7&pid=21#pid21","origin":"referee","echo_of":"edec9e22485b","bounced":[],"verified":true,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(100,'board','22',9,'717b34a553','2026-12-25 07:02:18.914423',NULL,'http://127.0.0.1:35221/showthread.php?tid=7&pid=22#pid22',2,'{"moment":[2,2,"d8a0c9"],"boards":[],"rows":[],"red":[],"phrases":[2447662563]}',NULL,'d25ff90404e11f51','7b157de07923032a','{"id":"22","author":{"account":"kai","name":"kai"},"arrived":"2026-12-25T07:02:18.914423Z","bodies":[{"markup":"html","content":"!hoch"}],"attachments":[],"reply_to":null,"references":[],"subject":"","recipients":[],"mailing_list":null,"url":"http://127.0.0.1:35221/showthread.php?tid=7&pid=22#pid22","origin":"person","echo_of":null,"bounced":[],"verified":true,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(101,'board','ce35be07cf71',9,NULL,'2030-05-03 00:01:50.000000',NULL,NULL,2,'{"moment":[2,2,"d8a0c9"],"boards":[1932878492],"rows":[1225614330,3002805618,3502822123,3547631166,4150831575],"red":[],"phrases":[613037439,1206281234,1394797076]}',NULL,NULL,NULL,NULL);
INSERT INTO "post" VALUES(102,'board','23',9,'51c15d629d','2026-12-25 07:02:18.975498',NULL,'http://127.0.0.1:35221/showthread.php?tid=7&pid=23#pid23',2,'{"moment":[2,2,"d8a0c9"],"boards":[1932878492],"rows":[1225614330,3002805618,3502822123,3547631166,4150831575],"red":[],"phrases":[613037439,1206281234,1394797076]}','2030-05-03 00:01:52.000000',NULL,'ad4be58ee06d6bc9','{"id":"23","author":{"account":"schiri","name":"schiri"},"arrived":"2026-12-25T07:02:18.975498Z","bodies":[{"markup":"html","content":"<span style=\"font-size:70%\"><span style=\"color:#999999\">Ref. ce35be07cf71</span></span><br>\n<strong>Der Zug von kai zählt nicht.</strong> Von Reihe 1, Spalte 3 nach oben fiele die Maus über den Rand.<br>\n<br>\nAls Nächstes: <strong>Zwischenziel 1</strong> in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer lea.<br>\n<br>\nSpiel 2 nach Zug 2, zum Kopieren. Die Maus (O) steht in Reihe 1, Spalte 3:<br>\n<br>\n01. |S|o|<span style=\"color:#FF0000\"><strong>O</strong></span>|_|_|_|_|_|_|_|_|x|<br>\n02. |_|_|_|_|_|_|_|_|_|_|_|x|<br>\n03. |_|_|1|_|2|_|3|_|_|_|_|x|<br>\n04. |_|_|_|_|_|_|4|_|_|_|_|x|<br>\n05. |_|_|_|_|_|_|5|Z|_|_|_|x|"}],"attachments":[],"reply_to":null,"references":[],"subject":"","recipients":[],"mailing_list":null,"url":"http://127.0.0.1:35221/showthread.php?tid=7&pid=23#pid23","origin":"referee","echo_of":"ce35be07cf71","bounced":[],"verified":true,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(103,'board','24',9,'b236580a22','2026-12-25 07:02:19.014358',NULL,'http://127.0.0.1:35221/showthread.php?tid=7&pid=24#pid24',2,'{"moment":[2,2,"d8a0c9"],"boards":[],"rows":[],"red":[],"phrases":[2148664600]}',NULL,'f865256c77f3fc9f','2b023d29f0db22b9','{"id":"24","author":{"account":"lea","name":"lea"},"arrived":"2026-12-25T07:02:19.014358Z","bodies":[{"markup":"html","content":"Na?"}],"attachments":[],"reply_to":null,"references":[],"subject":"","recipients":[],"mailing_list":null,"url":"http://127.0.0.1:35221/showthread.php?tid=7&pid=24#pid24","origin":"person","echo_of":null,"bounced":[],"verified":true,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(104,'board','24.2',9,'b236580a22','2026-12-25 07:02:19.051128',NULL,'http://127.0.0.1:35221/showthread.php?tid=7&pid=24#pid24',2,'{"moment":[2,2,"d8a0c9"],"boards":[],"rows":[],"red":[],"phrases":[2064876429]}',NULL,'f865256c77f3fc9f','50bfce482e528ad9','{"id":"24.2","author":{"account":"lea","name":"lea"},"arrived":"2026-12-25T07:02:19.051128Z","bodies":[{"markup":"html","content":"Noch was"}],"attachments":[],"reply_to":null,"references":[],"subject":"","recipients":[],"mailing_list":null,"url":"http://127.0.0.1:35221/showthread.php?tid=7&pid=24#pid24","origin":"person","echo_of":null,"bounced":[],"verified":true,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(105,'board','25',9,'717b34a553','2026-12-25 07:02:19.089019',NULL,'http://127.0.0.1:35221/showthread.php?tid=7&pid=25#pid25',2,'{"moment":[2,3,"09635b"],"boards":[2071280577],"rows":[1225614330,3002805618,3502822123,3547631166,3646515461],"red":[],"phrases":[]}',NULL,NULL,'9acc2826e7b3f791','{"id":"25","author":{"account":"kai","name":"kai"},"arrived":"2026-12-25T07:02:19.089019Z","bodies":[{"markup":"html","content":"<br>\n01. |S|o|o|o|_|_|_|_|_|_|_|x|<br>\n02. |_|_|_|_|_|_|_|_|_|_|_|x|<br>\n03. |_|_|1|_|2|_|3|_|_|_|_|x|<br>\n04. |_|_|_|_|_|_|4|_|_|_|_|x|<br>\n05. |_|_|_|_|_|_|5|Z|_|_|_|x|"}],"attachments":[],"reply_to":null,"references":[],"subject":"","recipients":[],"mailing_list":null,"url":"http://127.0.0.1:35221/showthread.php?tid=7&pid=25#pid25","origin":"person","echo_of":null,"bounced":[],"verified":true,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(106,'board','fb091c47687f',9,NULL,'2030-05-03 00:01:58.000000',NULL,NULL,2,'{"moment":[2,3,"09635b"],"boards":[2071280577],"rows":[1225614330,3002805618,3502822123,3547631166,3646515461],"red":[],"phrases":[1020965287,1058980178,1992713206]}',NULL,NULL,NULL,NULL);
INSERT INTO "post" VALUES(107,'board','26',9,'b236580a22','2026-12-25 07:02:19.156691',NULL,'http://127.0.0.1:35221/showthread.php?tid=7&pid=26#pid26',2,'{"moment":[2,4,"542467"],"boards":[1443974028],"rows":[1225614330,1553218168,3002805618,3502822123,3547631166],"red":[],"phrases":[]}',NULL,NULL,'37639a54dd5c5c99','{"id":"26","author":{"account":"lea","name":"lea"},"arrived":"2026-12-25T07:02:19.156691Z","bodies":[{"markup":"html","content":"<br>\n01. |S|o|o|o|o|_|_|_|_|_|_|x|<br>\n02. |_|_|_|_|_|_|_|_|_|_|_|x|<br>\n03. |_|_|1|_|2|_|3|_|_|_|_|x|<br>\n04. |_|_|_|_|_|_|4|_|_|_|_|x|<br>\n05. |_|_|_|_|_|_|5|Z|_|_|_|x|"}],"attachments":[],"reply_to":null,"references":[],"subject":"","recipients":[],"mailing_list":null,"url":"http://127.0.0.1:35221/showthread.php?tid=7&pid=26#pid26","origin":"person","echo_of":null,"bounced":[],"verified":true,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(108,'rss','post-1',10,'2799980d8d','2026-03-01 10:01:00.000000',NULL,NULL,1,'{"moment":[1,1,"a12871"],"boards":[1726418828],"rows":[1225614330,2677746671,3002805618,3502822123,3547631166],"red":[],"phrases":[]}','2030-05-03 00:02:02.000001',NULL,'4cce63822c759c09','{"id":"post-1","author":{"account":"max","name":"max"},"arrived":"2026-03-01T10:01:00Z","bodies":[{"markup":"html","content":"<p><br>01. |S|o|_|_|_|_|_|_|_|_|_|x|<br>02. |_|_|_|_|_|_|_|_|_|_|_|x|<br>03. |_|_|1|_|2|_|3|_|_|_|_|x|<br>04. |_|_|_|_|_|_|4|_|_|_|_|x|<br>05. |_|_|_|_|_|_|5|Z|_|_|_|x|<br></p>"}],"attachments":[],"reply_to":null,"references":[],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(109,'rss','post-2',10,'a927f9a9b5','2026-12-25 07:02:19.357843',NULL,NULL,1,'{"moment":[1,2,"d8a0c9"],"boards":[1932878492],"rows":[1225614330,3002805618,3502822123,3547631166,4150831575],"red":[],"phrases":[]}','2030-05-03 00:02:04.000001',NULL,'3ec16f2c6c388852','{"id":"post-2","author":{"account":"nele","name":"nele"},"arrived":"2026-12-25T07:02:19.357843Z","bodies":[{"markup":"html","content":"<p><br>01. |S|o|o|_|_|_|_|_|_|_|_|x|<br>02. |_|_|_|_|_|_|_|_|_|_|_|x|<br>03. |_|_|1|_|2|_|3|_|_|_|_|x|<br>04. |_|_|_|_|_|_|4|_|_|_|_|x|<br>05. |_|_|_|_|_|_|5|Z|_|_|_|x|<br></p>"}],"attachments":[],"reply_to":null,"references":[],"subject":"Re: Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(110,'rss','post-3',10,'cccaf64e75','2026-12-25 07:02:19.381322',NULL,NULL,1,'{"moment":[1,2,"d8a0c9"],"boards":[],"rows":[],"red":[],"phrases":[353498514]}','2030-05-03 00:02:06.000001','f865256c77f3fc9f','ed4677808e9343f0','{"id":"post-3","author":{"account":"anna","name":"anna"},"arrived":"2026-12-25T07:02:19.381322Z","bodies":[{"markup":"html","content":"<p>Geplauder 0</p>"}],"attachments":[],"reply_to":null,"references":[],"subject":"Re: Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(111,'rss','post-4',10,'e5ab8e9a5d','2026-12-25 07:02:19.381322',NULL,NULL,1,'{"moment":[1,2,"d8a0c9"],"boards":[],"rows":[],"red":[],"phrases":[1645659396]}','2030-05-03 00:02:06.000001','f865256c77f3fc9f','c05ece8f47ae14fa','{"id":"post-4","author":{"account":"bernd","name":"bernd"},"arrived":"2026-12-25T07:02:19.381322Z","bodies":[{"markup":"html","content":"<p>Geplauder 1</p>"}],"attachments":[],"reply_to":null,"references":[],"subject":"Re: Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(112,'rss','post-5',10,'cccaf64e75','2026-12-25 07:02:19.381322',NULL,NULL,1,'{"moment":[1,2,"d8a0c9"],"boards":[],"rows":[],"red":[],"phrases":[4213150910]}','2030-05-03 00:02:06.000001','f865256c77f3fc9f','d3136cae2036821c','{"id":"post-5","author":{"account":"anna","name":"anna"},"arrived":"2026-12-25T07:02:19.381322Z","bodies":[{"markup":"html","content":"<p>Geplauder 2</p>"}],"attachments":[],"reply_to":null,"references":[],"subject":"Re: Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(113,'rss','post-6',10,'cccaf64e75','2026-12-25 07:02:19.417897',NULL,NULL,1,'{"moment":[1,2,"d8a0c9"],"boards":[],"rows":[],"red":[],"phrases":[353498514]}','2030-05-03 00:02:08.000001','f865256c77f3fc9f','ed4677808e9343f0','{"id":"post-6","author":{"account":"anna","name":"anna"},"arrived":"2026-12-25T07:02:19.417897Z","bodies":[{"markup":"html","content":"<p>Geplauder 0</p>"}],"attachments":[],"reply_to":null,"references":[],"subject":"Re: Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(114,'rss','post-7',10,'e5ab8e9a5d','2026-12-25 07:02:19.417897',NULL,NULL,1,'{"moment":[1,2,"d8a0c9"],"boards":[],"rows":[],"red":[],"phrases":[1645659396]}','2030-05-03 00:02:08.000001','f865256c77f3fc9f','c05ece8f47ae14fa','{"id":"post-7","author":{"account":"bernd","name":"bernd"},"arrived":"2026-12-25T07:02:19.417897Z","bodies":[{"markup":"html","content":"<p>Geplauder 1</p>"}],"attachments":[],"reply_to":null,"references":[],"subject":"Re: Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(115,'rss','post-8',10,'cccaf64e75','2026-12-25 07:02:19.417897',NULL,NULL,1,'{"moment":[1,2,"d8a0c9"],"boards":[],"rows":[],"red":[],"phrases":[4213150910]}','2030-05-03 00:02:08.000001','f865256c77f3fc9f','d3136cae2036821c','{"id":"post-8","author":{"account":"anna","name":"anna"},"arrived":"2026-12-25T07:02:19.417897Z","bodies":[{"markup":"html","content":"<p>Geplauder 2</p>"}],"attachments":[],"reply_to":null,"references":[],"subject":"Re: Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(116,'rss','post-14',10,'e5ab8e9a5d','2026-12-25 07:02:19.448915',NULL,NULL,1,'{"moment":[1,2,"d8a0c9"],"boards":[],"rows":[],"red":[],"phrases":[1702560029]}','2030-05-03 00:02:10.000000','f865256c77f3fc9f','37177d88dd691425','{"id":"post-14","author":{"account":"bernd","name":"bernd"},"arrived":"2026-12-25T07:02:19.448915Z","bodies":[{"markup":"html","content":"<p>Geplauder 5</p>"}],"attachments":[],"reply_to":null,"references":[],"subject":"Re: Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(117,'rss','post-15',10,'cccaf64e75','2026-12-25 07:02:19.448915',NULL,NULL,1,'{"moment":[1,2,"d8a0c9"],"boards":[],"rows":[],"red":[],"phrases":[4235350183]}','2030-05-03 00:02:10.000000','f865256c77f3fc9f','50039020b79e4d1a','{"id":"post-15","author":{"account":"anna","name":"anna"},"arrived":"2026-12-25T07:02:19.448915Z","bodies":[{"markup":"html","content":"<p>Geplauder 6</p>"}],"attachments":[],"reply_to":null,"references":[],"subject":"Re: Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(118,'rss','post-16',10,'e5ab8e9a5d','2026-12-25 07:02:19.448915',NULL,NULL,1,'{"moment":[1,2,"d8a0c9"],"boards":[],"rows":[],"red":[],"phrases":[2339725361]}','2030-05-03 00:02:10.000000','f865256c77f3fc9f','bacb2507d0d9b2a8','{"id":"post-16","author":{"account":"bernd","name":"bernd"},"arrived":"2026-12-25T07:02:19.448915Z","bodies":[{"markup":"html","content":"<p>Geplauder 7</p>"}],"attachments":[],"reply_to":null,"references":[],"subject":"Re: Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(119,'rss','post-17',10,'2799980d8d','2026-12-25 07:02:19.448915',NULL,NULL,1,'{"moment":[1,3,"09635b"],"boards":[2071280577],"rows":[1225614330,3002805618,3502822123,3547631166,3646515461],"red":[],"phrases":[]}','2030-05-03 00:02:10.000000',NULL,'3bcf683d4c212d19','{"id":"post-17","author":{"account":"max","name":"max"},"arrived":"2026-12-25T07:02:19.448915Z","bodies":[{"markup":"html","content":"<p><br>01. |S|o|o|o|_|_|_|_|_|_|_|x|<br>02. |_|_|_|_|_|_|_|_|_|_|_|x|<br>03. |_|_|1|_|2|_|3|_|_|_|_|x|<br>04. |_|_|_|_|_|_|4|_|_|_|_|x|<br>05. |_|_|_|_|_|_|5|Z|_|_|_|x|<br></p>"}],"attachments":[],"reply_to":null,"references":[],"subject":"Re: Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(120,'rss','post-18',10,'2799980d8d','2026-12-25 07:02:19.448915',NULL,NULL,1,'{"moment":[1,4,"542467"],"boards":[1443974028],"rows":[1225614330,1553218168,3002805618,3502822123,3547631166],"red":[],"phrases":[]}','2030-05-03 00:02:10.000000',NULL,'6a2023197bd6db25','{"id":"post-18","author":{"account":"max","name":"max"},"arrived":"2026-12-25T07:02:19.448915Z","bodies":[{"markup":"html","content":"<p><br>01. |S|o|o|o|o|_|_|_|_|_|_|x|<br>02. |_|_|_|_|_|_|_|_|_|_|_|x|<br>03. |_|_|1|_|2|_|3|_|_|_|_|x|<br>04. |_|_|_|_|_|_|4|_|_|_|_|x|<br>05. |_|_|_|_|_|_|5|Z|_|_|_|x|<br></p>"}],"attachments":[],"reply_to":null,"references":[],"subject":"Re: Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(121,'rss','post-19',10,'a927f9a9b5','2026-12-25 07:02:19.448915',NULL,NULL,1,'{"moment":[1,4,"542467"],"boards":[997693009],"rows":[1225614330,2673204061,3502822123,3547631166,4109868842],"red":[],"phrases":[]}','2030-05-03 00:02:10.000000','e93b420fce43a302','857ce09c6fea7371','{"id":"post-19","author":{"account":"nele","name":"nele"},"arrived":"2026-12-25T07:02:19.448915Z","bodies":[{"markup":"html","content":"<p><br>01. |S|o|o|o|o|o|_|_|_|_|_|x|<br>02. |_|_|_|_|o|o|_|_|_|_|_|x|<br>03. |_|_|1|_|2|_|3|_|_|_|_|x|<br>04. |_|_|_|_|_|_|4|_|_|_|_|x|<br>05. |_|_|_|_|_|_|5|Z|_|_|_|x|<br></p>"}],"attachments":[],"reply_to":null,"references":[],"subject":"Re: Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(122,'quiet','post-2',11,'e5ab8e9a5d','2026-03-01 10:02:00.000000',NULL,NULL,0,'{"moment":null,"boards":[],"rows":[],"red":[],"phrases":[1645659396]}','2030-05-03 00:02:14.000000','f865256c77f3fc9f','c05ece8f47ae14fa','{"id":"post-2","author":{"account":"bernd","name":"bernd"},"arrived":"2026-03-01T10:02:00Z","bodies":[{"markup":"html","content":"<p>Geplauder 1</p>"}],"attachments":[],"reply_to":null,"references":[],"subject":"Re: Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(123,'maus','p40',1,'5d5a23977b','2030-05-03 00:02:18.000000','p15',NULL,2,'{"moment":[2,1,"a12871"],"boards":[],"rows":[],"red":[],"phrases":[1689852086]}',NULL,NULL,NULL,'{"id":"p40","author":{"account":"bernd@example.org","name":"Bernd"},"arrived":"2030-05-03T00:02:18Z","bodies":[{"markup":"text","content":"!stand"}],"attachments":[],"reply_to":"p15","references":["p1","p2","p3","p4","p5","p6","p7","p8","p9","p10","p11","p12","p13","p14","p15"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(124,'maus','91384960a925ff14e6cf5495@example.org',1,NULL,'2030-05-03 00:02:20.000000',NULL,NULL,2,'{"moment":[2,1,"a12871"],"boards":[2581164238],"rows":[743108988,1225614330,2677746671,3002805618,3502822123],"red":[],"phrases":[442360844,1062854094,2228347021,2548378621]}',NULL,NULL,NULL,NULL);
INSERT INTO "post" VALUES(125,'maus','p41',1,'0cc77aa9ca','2030-05-03 00:02:22.000000','p15',NULL,2,'{"moment":[2,0,"e3b0c4"],"boards":[2581164238],"rows":[743108988,1225614330,2677746671,3002805618,3502822123],"red":[],"phrases":[]}',NULL,NULL,NULL,'{"id":"p41","author":{"account":"anna@example.org","name":"Anna"},"arrived":"2030-05-03T00:02:22Z","bodies":[{"markup":"text","content":"\n01. |S|o|_|_|_|_|_|_|_|_|_|x|\n02. |_|_|_|_|_|_|_|_|_|_|_|x|\n03. |_|_|1|_|2|_|3|_|_|_|_|x|\n04. |_|_|_|_|_|_|4|_|_|_|_|x|\n05. |_|_|_|_|_|_|5|_|Z|_|_|x|\n"}],"attachments":[],"reply_to":"p15","references":["p1","p2","p3","p4","p5","p6","p7","p8","p9","p10","p11","p12","p13","p14","p15"],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
INSERT INTO "post" VALUES(126,'maus','e65ea7dd7aceef8055cc5e1e@example.org',1,NULL,'2030-05-03 00:02:24.000000',NULL,NULL,2,'{"moment":[2,0,"e3b0c4"],"boards":[2222699207],"rows":[743108988,1225614330,3002805618,3086049523,3502822123],"red":[],"phrases":[2228347021,3023775355,3637113299,3938422932]}',NULL,NULL,NULL,NULL);
INSERT INTO "post" VALUES(127,'old','p42',12,'aef660561d','2030-05-03 00:02:26.000000',NULL,NULL,1,'{"moment":[1,1,"a12871"],"boards":[1726418828],"rows":[1225614330,2677746671,3002805618,3502822123,3547631166],"red":[],"phrases":[]}','2030-05-03 00:02:28.000000',NULL,NULL,'{"id":"p42","author":{"account":"otto@example.org","name":"Otto"},"arrived":"2030-05-03T00:02:26Z","bodies":[{"markup":"text","content":"\n01. |S|o|_|_|_|_|_|_|_|_|_|x|\n02. |_|_|_|_|_|_|_|_|_|_|_|x|\n03. |_|_|1|_|2|_|3|_|_|_|_|x|\n04. |_|_|_|_|_|_|4|_|_|_|_|x|\n05. |_|_|_|_|_|_|5|Z|_|_|_|x|\n"}],"attachments":[],"reply_to":null,"references":[],"subject":"Maus","recipients":[],"mailing_list":null,"url":null,"origin":"person","echo_of":null,"bounced":[],"verified":false,"has_picture":false,"too_large":false}');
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
INSERT INTO "ruling" VALUES(1,'maus',1,1,'0cc77aa9ca',NULL,'2030-05-01 00:00:02.000000','started',NULL,'[1,1]',1,'Spiel 1 beginnt! Der Spielplan kommt von Anna. Ein Weg ins Ziel ist da, ihr müsst ihn nur finden.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle.

Spiel 1, zum Kopieren. Die Maus wartet auf S in Reihe 1, Spalte 1:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[]},"number":1,"author":"0cc77aa9ca","movers":[],"outcome":null}');
INSERT INTO "ruling" VALUES(2,'maus',1,3,'0cc77aa9ca',NULL,'2030-05-01 00:00:04.000000','moved',NULL,'[2,1]',1,'Zug 1: Anna zieht nach unten auf Reihe 2, Spalte 1.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer Anna.

Spiel 1 nach Zug 1, zum Kopieren. Die Maus (O) steht in Reihe 2, Spalte 1:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |O|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[[2,1]]},"number":1,"author":"0cc77aa9ca","movers":["0cc77aa9ca"],"outcome":null}');
INSERT INTO "ruling" VALUES(3,'maus',1,5,'5d5a23977b',NULL,'2030-05-01 00:00:06.000000','moved',NULL,'[3,1]',1,'Zug 2: Bernd zieht nach unten auf Reihe 3, Spalte 1.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer Bernd.

Spiel 1 nach Zug 2, zum Kopieren. Die Maus (O) steht in Reihe 3, Spalte 1:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |o|_|_|_|_|_|_|_|_|_|_|x|
  03. |O|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[[2,1],[3,1]]},"number":1,"author":"0cc77aa9ca","movers":["0cc77aa9ca","5d5a23977b"],"outcome":null}');
INSERT INTO "ruling" VALUES(4,'maus',1,7,'0cc77aa9ca',NULL,'2030-05-01 00:00:08.000000','moved',NULL,'[3,2]',1,'Zug 3: Anna zieht nach rechts auf Reihe 3, Spalte 2.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer Anna.

Spiel 1 nach Zug 3, zum Kopieren. Die Maus (O) steht in Reihe 3, Spalte 2:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |o|_|_|_|_|_|_|_|_|_|_|x|
  03. |o|O|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[[2,1],[3,1],[3,2]]},"number":1,"author":"0cc77aa9ca","movers":["0cc77aa9ca","5d5a23977b","0cc77aa9ca"],"outcome":null}');
INSERT INTO "ruling" VALUES(5,'maus',1,9,'5d5a23977b',NULL,'2030-05-01 00:00:10.000000','moved',NULL,'[3,3]',1,'Zug 4: Bernd zieht nach rechts auf Reihe 3, Spalte 3. Zwischenziel 1 ist geschafft!

Als Nächstes: Zwischenziel 2 in Reihe 3, Spalte 5. Ziehen dürfen jetzt alle außer Bernd.

Spiel 1 nach Zug 4, zum Kopieren. Die Maus (O) steht in Reihe 3, Spalte 3:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |o|_|_|_|_|_|_|_|_|_|_|x|
  03. |o|o|O|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[[2,1],[3,1],[3,2],[3,3]]},"number":1,"author":"0cc77aa9ca","movers":["0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b"],"outcome":null}');
INSERT INTO "ruling" VALUES(6,'maus',1,11,'0cc77aa9ca',NULL,'2030-05-01 00:00:12.000000','moved',NULL,'[3,4]',1,'Zug 5: Anna zieht nach rechts auf Reihe 3, Spalte 4.

Als Nächstes: Zwischenziel 2 in Reihe 3, Spalte 5. Ziehen dürfen jetzt alle außer Anna.

Spiel 1 nach Zug 5, zum Kopieren. Die Maus (O) steht in Reihe 3, Spalte 4:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |o|_|_|_|_|_|_|_|_|_|_|x|
  03. |o|o|o|O|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[[2,1],[3,1],[3,2],[3,3],[3,4]]},"number":1,"author":"0cc77aa9ca","movers":["0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca"],"outcome":null}');
INSERT INTO "ruling" VALUES(7,'maus',1,13,'5d5a23977b',NULL,'2030-05-01 00:00:14.000000','moved',NULL,'[3,5]',1,'Zug 6: Bernd zieht nach rechts auf Reihe 3, Spalte 5. Zwischenziel 2 ist geschafft!

Als Nächstes: Zwischenziel 3 in Reihe 3, Spalte 7. Ziehen dürfen jetzt alle außer Bernd.

Spiel 1 nach Zug 6, zum Kopieren. Die Maus (O) steht in Reihe 3, Spalte 5:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |o|_|_|_|_|_|_|_|_|_|_|x|
  03. |o|o|o|o|O|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[[2,1],[3,1],[3,2],[3,3],[3,4],[3,5]]},"number":1,"author":"0cc77aa9ca","movers":["0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b"],"outcome":null}');
INSERT INTO "ruling" VALUES(8,'maus',1,15,'0cc77aa9ca',NULL,'2030-05-01 00:00:16.000000','moved',NULL,'[3,6]',1,'Zug 7: Anna zieht nach rechts auf Reihe 3, Spalte 6.

Als Nächstes: Zwischenziel 3 in Reihe 3, Spalte 7. Ziehen dürfen jetzt alle außer Anna.

Spiel 1 nach Zug 7, zum Kopieren. Die Maus (O) steht in Reihe 3, Spalte 6:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |o|_|_|_|_|_|_|_|_|_|_|x|
  03. |o|o|o|o|o|O|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[[2,1],[3,1],[3,2],[3,3],[3,4],[3,5],[3,6]]},"number":1,"author":"0cc77aa9ca","movers":["0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca"],"outcome":null}');
INSERT INTO "ruling" VALUES(9,'maus',1,17,'5d5a23977b',NULL,'2030-05-01 00:00:18.000000','moved',NULL,'[3,7]',1,'Zug 8: Bernd zieht nach rechts auf Reihe 3, Spalte 7. Zwischenziel 3 ist geschafft!

Als Nächstes: Zwischenziel 4 in Reihe 4, Spalte 7. Ziehen dürfen jetzt alle außer Bernd.

Spiel 1 nach Zug 8, zum Kopieren. Die Maus (O) steht in Reihe 3, Spalte 7:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |o|_|_|_|_|_|_|_|_|_|_|x|
  03. |o|o|o|o|o|o|O|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[[2,1],[3,1],[3,2],[3,3],[3,4],[3,5],[3,6],[3,7]]},"number":1,"author":"0cc77aa9ca","movers":["0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b"],"outcome":null}');
INSERT INTO "ruling" VALUES(10,'maus',1,19,'0cc77aa9ca',NULL,'2030-05-01 00:00:20.000000','moved',NULL,'[4,7]',1,'Zug 9: Anna zieht nach unten auf Reihe 4, Spalte 7. Zwischenziel 4 ist geschafft!

Als Nächstes: Zwischenziel 5 in Reihe 5, Spalte 7. Ziehen dürfen jetzt alle außer Anna.

Spiel 1 nach Zug 9, zum Kopieren. Die Maus (O) steht in Reihe 4, Spalte 7:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |o|_|_|_|_|_|_|_|_|_|_|x|
  03. |o|o|o|o|o|o|o|_|_|_|_|x|
  04. |_|_|_|_|_|_|O|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[[2,1],[3,1],[3,2],[3,3],[3,4],[3,5],[3,6],[3,7],[4,7]]},"number":1,"author":"0cc77aa9ca","movers":["0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca"],"outcome":null}');
INSERT INTO "ruling" VALUES(11,'maus',1,21,'5d5a23977b',NULL,'2030-05-01 00:00:22.000000','moved',NULL,'[5,7]',1,'Zug 10: Bernd zieht nach unten auf Reihe 5, Spalte 7. Das letzte Zwischenziel ist geschafft!

Als Nächstes: das Ziel in Reihe 5, Spalte 8. Ziehen dürfen jetzt alle außer Bernd.

Spiel 1 nach Zug 10, zum Kopieren. Die Maus (O) steht in Reihe 5, Spalte 7:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |o|_|_|_|_|_|_|_|_|_|_|x|
  03. |o|o|o|o|o|o|o|_|_|_|_|x|
  04. |_|_|_|_|_|_|o|_|_|_|_|x|
  05. |_|_|_|_|_|_|O|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[[2,1],[3,1],[3,2],[3,3],[3,4],[3,5],[3,6],[3,7],[4,7],[5,7]]},"number":1,"author":"0cc77aa9ca","movers":["0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b"],"outcome":null}');
INSERT INTO "ruling" VALUES(12,'maus',1,23,'0cc77aa9ca',NULL,'2030-05-01 00:00:24.000000','won',NULL,'[5,8]',NULL,'Gewonnen! Anna bringt die Maus ins Party-Haus.

Zug 11: Anna zieht nach rechts auf Reihe 5, Spalte 8. Das ist das Ziel. Herzlichen Glückwunsch!

Der Weg der Maus, nur zum Ansehen (~ ist tödlich):

      1       5         10
  01  S · · · · · · · · · ~ x
  02  o · · · · · · · · · ~ x
  03  o o 1 o 2 o 3 · · · ~ x
  04  · · · · · · 4 · · · ~ x
  05  · · · · · · 5[O]· · ~ x

Das war Spiel 1: 11 Züge, 5 von 5 Zwischenzielen. Mitgespielt haben Anna (6 Züge) und Bernd (5 Züge).

So geht es weiter: Anna darf den nächsten Spielplan posten oder mit „!neu“ einen von mir bekommen. Nach 3 Tagen dürfen das alle.
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[[2,1],[3,1],[3,2],[3,3],[3,4],[3,5],[3,6],[3,7],[4,7],[5,7],[5,8]]},"number":1,"author":"0cc77aa9ca","movers":["0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca"],"outcome":"won"}');
INSERT INTO "ruling" VALUES(13,'maus',1,27,'0cc77aa9ca',NULL,'2030-05-01 00:00:28.000000','started',NULL,'[1,1]',1,'Spiel 2 beginnt! Der Spielplan kommt von Anna. Ein Weg ins Ziel ist da, ihr müsst ihn nur finden.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle.

Spiel 2, zum Kopieren. Die Maus wartet auf S in Reihe 1, Spalte 1:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|_|Z|_|_|x|
',2,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5_Z__x"]},"danger":"beside","trail":[]},"number":2,"author":"0cc77aa9ca","movers":[],"outcome":null}');
INSERT INTO "ruling" VALUES(14,'maus',1,29,'5d5a23977b',NULL,'2030-05-01 00:00:30.000000','moved',NULL,'[1,2]',1,'Zug 1: Bernd zieht nach rechts auf Reihe 1, Spalte 2.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer Bernd.

Spiel 2 nach Zug 1, zum Kopieren. Die Maus (O) steht in Reihe 1, Spalte 2:

  01. |S|O|_|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|_|Z|_|_|x|
',2,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5_Z__x"]},"danger":"beside","trail":[[1,2]]},"number":2,"author":"0cc77aa9ca","movers":["5d5a23977b"],"outcome":null}');
INSERT INTO "ruling" VALUES(15,'maus',1,31,'0cc77aa9ca',NULL,'2030-05-01 00:00:32.000000','moved',NULL,'[1,3]',1,'Zug 2: Anna zieht nach rechts auf Reihe 1, Spalte 3.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer Anna.

Spiel 2 nach Zug 2, zum Kopieren. Die Maus (O) steht in Reihe 1, Spalte 3:

  01. |S|o|O|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|_|Z|_|_|x|
',2,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5_Z__x"]},"danger":"beside","trail":[[1,2],[1,3]]},"number":2,"author":"0cc77aa9ca","movers":["5d5a23977b","0cc77aa9ca"],"outcome":null}');
INSERT INTO "ruling" VALUES(16,'maus',1,NULL,NULL,'boss','2030-05-01 00:00:34.000000','moderated','undone','[1,2]',1,'Die Spielleitung (boss) hat den letzten Zug zurückgenommen.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer Bernd.

Spiel 2 nach Zug 1, zum Kopieren. Die Maus (O) steht in Reihe 1, Spalte 2:

  01. |S|O|_|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|_|Z|_|_|x|
',2,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5_Z__x"]},"danger":"beside","trail":[[1,2]]},"number":2,"author":"0cc77aa9ca","movers":["5d5a23977b"],"outcome":null}');
INSERT INTO "ruling" VALUES(17,'maus',2,38,'e9e5690a50',NULL,'2030-05-03 00:00:40.000000','started',NULL,'[1,1]',0,'Spiel 1 beginnt! Der Spielplan kommt von Clara.

Zug 1: Clara zieht nach rechts auf Reihe 1, Spalte 2.

Leider lässt sich dieser Spielplan nicht gewinnen. Weil das Spiel schon begonnen hat, gilt er trotzdem.

Zwischenziel 5 (Reihe 5, Spalte 11) liegt direkt neben der Katze in Reihe 5, Spalte 12 und ist darum tödlich.

Die Skizze zeigt es in eckigen Klammern (~ ist tödlich):

      1       5         10
  01  S · · · · · · · · · ~ x
  02  · · · · · · · · · · ~ x
  03  · · 1 · 2 · 3 · · · ~ x
  04  · · · · · · 4 · · · ~ x
  05  · · · · · · · Z · ·[5 x]

Mein Vorschlag, damit der Spielplan von Clara zu gewinnen ist:

  • Zwischenziel 5 rückt von Reihe 5, Spalte 11 nach Reihe 5, Spalte 10.

Dies ist nur der Vorschlag, nicht das laufende Spiel. Clara kann ihn mit „!ok“ annehmen oder ihn posten; damit beginnt ein neues Spiel:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|_|Z|_|5|_|x|

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer Clara.

Spiel 1 nach Zug 1, zum Kopieren. Die Maus (O) steht in Reihe 1, Spalte 2:

  01. |S|O|_|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|_|Z|_|_|5|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","_______Z__5x"]},"danger":"beside","trail":[]},"number":1,"author":"e9e5690a50","movers":[],"outcome":null}');
INSERT INTO "ruling" VALUES(18,'maus',2,38,'e9e5690a50',NULL,'2030-05-03 00:00:40.000000','moved',NULL,'[1,2]',0,'Spiel 1 beginnt! Der Spielplan kommt von Clara.

Zug 1: Clara zieht nach rechts auf Reihe 1, Spalte 2.

Leider lässt sich dieser Spielplan nicht gewinnen. Weil das Spiel schon begonnen hat, gilt er trotzdem.

Zwischenziel 5 (Reihe 5, Spalte 11) liegt direkt neben der Katze in Reihe 5, Spalte 12 und ist darum tödlich.

Die Skizze zeigt es in eckigen Klammern (~ ist tödlich):

      1       5         10
  01  S · · · · · · · · · ~ x
  02  · · · · · · · · · · ~ x
  03  · · 1 · 2 · 3 · · · ~ x
  04  · · · · · · 4 · · · ~ x
  05  · · · · · · · Z · ·[5 x]

Mein Vorschlag, damit der Spielplan von Clara zu gewinnen ist:

  • Zwischenziel 5 rückt von Reihe 5, Spalte 11 nach Reihe 5, Spalte 10.

Dies ist nur der Vorschlag, nicht das laufende Spiel. Clara kann ihn mit „!ok“ annehmen oder ihn posten; damit beginnt ein neues Spiel:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|_|Z|_|5|_|x|

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer Clara.

Spiel 1 nach Zug 1, zum Kopieren. Die Maus (O) steht in Reihe 1, Spalte 2:

  01. |S|O|_|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|_|Z|_|_|5|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","_______Z__5x"]},"danger":"beside","trail":[[1,2]]},"number":1,"author":"e9e5690a50","movers":["e9e5690a50"],"outcome":null}');
INSERT INTO "ruling" VALUES(19,'maus',2,40,'040fa53edc',NULL,'2030-05-03 00:00:42.000000','refused','not_adjacent','[1,2]',0,'Der Zug von Dirk zählt nicht. Ich lese ihn in Reihe 3, Spalte 3, aber die Maus steht in Reihe 1, Spalte 2. Sie geht immer nur ein Feld weit, waagerecht oder senkrecht.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer Clara.

Spiel 1 nach Zug 1, zum Kopieren. Die Maus (O) steht in Reihe 1, Spalte 2:

  01. |S|O|_|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|_|Z|_|_|5|x|
',1,NULL);
INSERT INTO "ruling" VALUES(20,'maus',2,42,'040fa53edc',NULL,'2030-05-03 00:00:44.000000','refused','unreadable_board','[1,2]',0,'Den Beitrag von Dirk kann ich nicht lesen. Er ist zu groß; ohne Anhänge und lange Zitate klappt es. Bitte den Spielplan unten kopieren oder ein Wort wie „!rechts“ schicken.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer Clara.

Spiel 1 nach Zug 1, zum Kopieren. Die Maus (O) steht in Reihe 1, Spalte 2:

  01. |S|O|_|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|_|Z|_|_|5|x|
',1,NULL);
INSERT INTO "ruling" VALUES(21,'maus',2,NULL,NULL,'boss','2030-05-03 00:00:48.000000','moderated','paused','[1,2]',0,'Die Spielleitung (boss) hat das Spiel angehalten.

Bis die Spielleitung das Spiel weiterlaufen lässt, zählt kein Zug.

Spiel 1 nach Zug 1, zum Kopieren. Die Maus (O) steht in Reihe 1, Spalte 2:

  01. |S|O|_|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|_|Z|_|_|5|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","_______Z__5x"]},"danger":"beside","trail":[[1,2]]},"number":1,"author":"e9e5690a50","movers":["e9e5690a50"],"outcome":null}');
INSERT INTO "ruling" VALUES(22,'maus',2,44,'d2e44eb10f',NULL,'2030-05-03 00:00:48.000000','ignored',NULL,'[1,2]',0,NULL,1,NULL);
INSERT INTO "ruling" VALUES(23,'maus',3,45,'9bd684004c',NULL,'2030-05-03 00:00:50.000000','answered',NULL,NULL,NULL,'Emma bekommt von mir keine Neuigkeiten mehr, nur noch Antworten auf eigene Mails. Mit „!start“ geht es wieder los.
',0,NULL);
INSERT INTO "ruling" VALUES(24,'maus',4,47,'ec0dd444ad',NULL,'2030-05-03 00:00:52.000000','ignored',NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "ruling" VALUES(25,'maus',NULL,48,'b8a7be5bbb',NULL,'2030-05-03 00:00:54.000000','ignored',NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "ruling" VALUES(26,'maus',5,50,'a520245583',NULL,'2030-05-03 00:00:58.000000','started',NULL,'[1,1]',1,'Spiel 1 beginnt! Der Spielplan kommt von Hanna. Ein Weg ins Ziel ist da, ihr müsst ihn nur finden.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle.

Spiel 1, zum Kopieren. Die Maus wartet auf S in Reihe 1, Spalte 1:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[]},"number":1,"author":"a520245583","movers":[],"outcome":null}');
INSERT INTO "ruling" VALUES(27,'maus',5,52,'0cc77aa9ca',NULL,'2030-05-03 00:01:00.000000','moved',NULL,'[2,1]',1,'Zug 1: Anna zieht nach unten auf Reihe 2, Spalte 1.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer Anna.

Spiel 1 nach Zug 1, zum Kopieren. Die Maus (O) steht in Reihe 2, Spalte 1:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |O|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[[2,1]]},"number":1,"author":"a520245583","movers":["0cc77aa9ca"],"outcome":null}');
INSERT INTO "ruling" VALUES(28,'maus',5,54,'5d5a23977b',NULL,'2030-05-03 00:01:02.000000','moved',NULL,'[3,1]',1,'Zug 2: Bernd zieht nach unten auf Reihe 3, Spalte 1.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer Bernd.

Spiel 1 nach Zug 2, zum Kopieren. Die Maus (O) steht in Reihe 3, Spalte 1:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |o|_|_|_|_|_|_|_|_|_|_|x|
  03. |O|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[[2,1],[3,1]]},"number":1,"author":"a520245583","movers":["0cc77aa9ca","5d5a23977b"],"outcome":null}');
INSERT INTO "ruling" VALUES(29,'maus',5,56,'0cc77aa9ca',NULL,'2030-05-03 00:01:04.000000','moved',NULL,'[3,2]',1,'Zug 3: Anna zieht nach rechts auf Reihe 3, Spalte 2.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer Anna.

Spiel 1 nach Zug 3, zum Kopieren. Die Maus (O) steht in Reihe 3, Spalte 2:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |o|_|_|_|_|_|_|_|_|_|_|x|
  03. |o|O|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[[2,1],[3,1],[3,2]]},"number":1,"author":"a520245583","movers":["0cc77aa9ca","5d5a23977b","0cc77aa9ca"],"outcome":null}');
INSERT INTO "ruling" VALUES(30,'maus',5,58,'5d5a23977b',NULL,'2030-05-03 00:01:06.000000','moved',NULL,'[3,3]',1,'Zug 4: Bernd zieht nach rechts auf Reihe 3, Spalte 3. Zwischenziel 1 ist geschafft!

Als Nächstes: Zwischenziel 2 in Reihe 3, Spalte 5. Ziehen dürfen jetzt alle außer Bernd.

Spiel 1 nach Zug 4, zum Kopieren. Die Maus (O) steht in Reihe 3, Spalte 3:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |o|_|_|_|_|_|_|_|_|_|_|x|
  03. |o|o|O|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[[2,1],[3,1],[3,2],[3,3]]},"number":1,"author":"a520245583","movers":["0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b"],"outcome":null}');
INSERT INTO "ruling" VALUES(31,'maus',5,60,'0cc77aa9ca',NULL,'2030-05-03 00:01:08.000000','moved',NULL,'[3,4]',1,'Zug 5: Anna zieht nach rechts auf Reihe 3, Spalte 4.

Als Nächstes: Zwischenziel 2 in Reihe 3, Spalte 5. Ziehen dürfen jetzt alle außer Anna.

Spiel 1 nach Zug 5, zum Kopieren. Die Maus (O) steht in Reihe 3, Spalte 4:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |o|_|_|_|_|_|_|_|_|_|_|x|
  03. |o|o|o|O|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[[2,1],[3,1],[3,2],[3,3],[3,4]]},"number":1,"author":"a520245583","movers":["0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca"],"outcome":null}');
INSERT INTO "ruling" VALUES(32,'maus',5,62,'5d5a23977b',NULL,'2030-05-03 00:01:10.000000','moved',NULL,'[3,5]',1,'Zug 6: Bernd zieht nach rechts auf Reihe 3, Spalte 5. Zwischenziel 2 ist geschafft!

Als Nächstes: Zwischenziel 3 in Reihe 3, Spalte 7. Ziehen dürfen jetzt alle außer Bernd.

Spiel 1 nach Zug 6, zum Kopieren. Die Maus (O) steht in Reihe 3, Spalte 5:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |o|_|_|_|_|_|_|_|_|_|_|x|
  03. |o|o|o|o|O|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[[2,1],[3,1],[3,2],[3,3],[3,4],[3,5]]},"number":1,"author":"a520245583","movers":["0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b"],"outcome":null}');
INSERT INTO "ruling" VALUES(33,'maus',5,64,'0cc77aa9ca',NULL,'2030-05-03 00:01:12.000000','moved',NULL,'[3,6]',1,'Zug 7: Anna zieht nach rechts auf Reihe 3, Spalte 6.

Als Nächstes: Zwischenziel 3 in Reihe 3, Spalte 7. Ziehen dürfen jetzt alle außer Anna.

Spiel 1 nach Zug 7, zum Kopieren. Die Maus (O) steht in Reihe 3, Spalte 6:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |o|_|_|_|_|_|_|_|_|_|_|x|
  03. |o|o|o|o|o|O|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[[2,1],[3,1],[3,2],[3,3],[3,4],[3,5],[3,6]]},"number":1,"author":"a520245583","movers":["0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca"],"outcome":null}');
INSERT INTO "ruling" VALUES(34,'maus',5,66,'5d5a23977b',NULL,'2030-05-03 00:01:14.000000','moved',NULL,'[3,7]',1,'Zug 8: Bernd zieht nach rechts auf Reihe 3, Spalte 7. Zwischenziel 3 ist geschafft!

Als Nächstes: Zwischenziel 4 in Reihe 4, Spalte 7. Ziehen dürfen jetzt alle außer Bernd.

Spiel 1 nach Zug 8, zum Kopieren. Die Maus (O) steht in Reihe 3, Spalte 7:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |o|_|_|_|_|_|_|_|_|_|_|x|
  03. |o|o|o|o|o|o|O|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[[2,1],[3,1],[3,2],[3,3],[3,4],[3,5],[3,6],[3,7]]},"number":1,"author":"a520245583","movers":["0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b"],"outcome":null}');
INSERT INTO "ruling" VALUES(35,'maus',5,68,'0cc77aa9ca',NULL,'2030-05-03 00:01:16.000000','moved',NULL,'[4,7]',1,'Zug 9: Anna zieht nach unten auf Reihe 4, Spalte 7. Zwischenziel 4 ist geschafft!

Als Nächstes: Zwischenziel 5 in Reihe 5, Spalte 7. Ziehen dürfen jetzt alle außer Anna.

Spiel 1 nach Zug 9, zum Kopieren. Die Maus (O) steht in Reihe 4, Spalte 7:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |o|_|_|_|_|_|_|_|_|_|_|x|
  03. |o|o|o|o|o|o|o|_|_|_|_|x|
  04. |_|_|_|_|_|_|O|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[[2,1],[3,1],[3,2],[3,3],[3,4],[3,5],[3,6],[3,7],[4,7]]},"number":1,"author":"a520245583","movers":["0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca"],"outcome":null}');
INSERT INTO "ruling" VALUES(36,'maus',5,70,'5d5a23977b',NULL,'2030-05-03 00:01:18.000000','moved',NULL,'[5,7]',1,'Zug 10: Bernd zieht nach unten auf Reihe 5, Spalte 7. Das letzte Zwischenziel ist geschafft!

Als Nächstes: das Ziel in Reihe 5, Spalte 8. Ziehen dürfen jetzt alle außer Bernd.

Spiel 1 nach Zug 10, zum Kopieren. Die Maus (O) steht in Reihe 5, Spalte 7:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |o|_|_|_|_|_|_|_|_|_|_|x|
  03. |o|o|o|o|o|o|o|_|_|_|_|x|
  04. |_|_|_|_|_|_|o|_|_|_|_|x|
  05. |_|_|_|_|_|_|O|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[[2,1],[3,1],[3,2],[3,3],[3,4],[3,5],[3,6],[3,7],[4,7],[5,7]]},"number":1,"author":"a520245583","movers":["0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b"],"outcome":null}');
INSERT INTO "ruling" VALUES(37,'maus',5,72,'0cc77aa9ca',NULL,'2030-05-03 00:01:20.000000','won',NULL,'[5,8]',NULL,'Gewonnen! Anna bringt die Maus ins Party-Haus.

Zug 11: Anna zieht nach rechts auf Reihe 5, Spalte 8. Das ist das Ziel. Herzlichen Glückwunsch!

Der Weg der Maus, nur zum Ansehen (~ ist tödlich):

      1       5         10
  01  S · · · · · · · · · ~ x
  02  o · · · · · · · · · ~ x
  03  o o 1 o 2 o 3 · · · ~ x
  04  · · · · · · 4 · · · ~ x
  05  · · · · · · 5[O]· · ~ x

Das war Spiel 1: 11 Züge, 5 von 5 Zwischenzielen. Mitgespielt haben Anna (6 Züge) und Bernd (5 Züge).

So geht es weiter: Anna darf den nächsten Spielplan posten oder mit „!neu“ einen von mir bekommen. Nach 3 Tagen dürfen das alle.
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[[2,1],[3,1],[3,2],[3,3],[3,4],[3,5],[3,6],[3,7],[4,7],[5,7],[5,8]]},"number":1,"author":"a520245583","movers":["0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca"],"outcome":"won"}');
INSERT INTO "ruling" VALUES(38,'maus',NULL,NULL,'0c03385a5a','boss','2030-05-03 00:01:22.000000','moderated','blocked',NULL,NULL,NULL,0,NULL);
INSERT INTO "ruling" VALUES(39,'maus',NULL,NULL,'e9e5690a50','boss','2030-05-03 00:01:22.000000','moderated','joined',NULL,NULL,NULL,0,NULL);
INSERT INTO "ruling" VALUES(40,'maus',NULL,NULL,'cfde2a6ae9','boss','2030-05-03 00:01:22.000000','moderated','joined',NULL,NULL,NULL,0,NULL);
INSERT INTO "ruling" VALUES(41,'maus',6,76,'289d6e9c47',NULL,'2030-05-03 00:01:24.000000','answered',NULL,NULL,NULL,'So spielst du mit. Für einen Zug kopierst du den Spielplan und setzt ein o neben die Maus. Oder du schreibst eines der Wörter „!links“, „!rechts“, „!hoch“ und „!runter“ allein auf eine Zeile, ohne die Anführungszeichen.

Auch Befehle stehen allein auf einer Zeile:

  • „!stand“ zeigt das laufende Spiel, „!regeln“ die Regeln, „!rangliste“ die Besten.
  • „!neu“ beginnt ein Spiel mit einem Spielplan von mir; dahinter darf „leicht“ oder „schwer“ stehen.
  • „!nochmal“ wiederholt ein verlorenes Spiel.
  • „!zurück“ führt aus einer Sackgasse zum letzten Stand, der noch zu gewinnen war.
  • „!prüfen“ beurteilt den Spielplan im selben Beitrag, ohne ein Spiel zu beginnen.
  • „!ok“ nimmt meinen Vorschlag für deinen Spielplan an.
  • „!stop“ bestellt meine Mails ab, „!start“ bestellt sie wieder.
',0,NULL);
INSERT INTO "ruling" VALUES(42,'maus',7,78,'1bbe3b0f50',NULL,'2030-05-03 00:01:26.000000','answered',NULL,NULL,NULL,'So spielst du mit. Für einen Zug kopierst du den Spielplan und setzt ein o neben die Maus. Oder du schreibst eines der Wörter „!links“, „!rechts“, „!hoch“ und „!runter“ allein auf eine Zeile, ohne die Anführungszeichen.

Auch Befehle stehen allein auf einer Zeile:

  • „!stand“ zeigt das laufende Spiel, „!regeln“ die Regeln, „!rangliste“ die Besten.
  • „!neu“ beginnt ein Spiel mit einem Spielplan von mir; dahinter darf „leicht“ oder „schwer“ stehen.
  • „!nochmal“ wiederholt ein verlorenes Spiel.
  • „!zurück“ führt aus einer Sackgasse zum letzten Stand, der noch zu gewinnen war.
  • „!prüfen“ beurteilt den Spielplan im selben Beitrag, ohne ein Spiel zu beginnen.
  • „!ok“ nimmt meinen Vorschlag für deinen Spielplan an.
  • „!stop“ bestellt meine Mails ab, „!start“ bestellt sie wieder.
',0,NULL);
INSERT INTO "ruling" VALUES(43,'maus',8,80,'9db6dd77ba',NULL,'2030-05-03 00:01:30.000000','started',NULL,'[1,1]',1,'Spiel 1 beginnt! Der Spielplan kommt von Paula. Ein Weg ins Ziel ist da, ihr müsst ihn nur finden.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle.

Spiel 1, zum Kopieren. Die Maus wartet auf S in Reihe 1, Spalte 1:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[]},"number":1,"author":"9db6dd77ba","movers":[],"outcome":null}');
INSERT INTO "ruling" VALUES(44,'maus',8,NULL,NULL,'boss','2030-05-03 00:01:32.000000','moderated','ended','[1,1]',NULL,'Die Spielleitung (boss) hat das Spiel abgebrochen. Alle dürfen einen neuen Spielplan posten oder mit „!neu“ einen von mir bekommen.
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[]},"number":1,"author":"9db6dd77ba","movers":[],"outcome":"called_off"}');
INSERT INTO "ruling" VALUES(45,'maus',8,83,'9db6dd77ba',NULL,'2030-05-03 00:01:36.000000','started',NULL,'[1,1]',1,'Spiel 2 beginnt! Paula gibt demselben Spielplan eine neue Chance. Ein Weg ins Ziel ist da, ihr müsst ihn nur finden.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle.

Spiel 2, zum Kopieren. Die Maus wartet auf S in Reihe 1, Spalte 1:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',2,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[]},"number":2,"author":"9db6dd77ba","movers":[],"outcome":null}');
INSERT INTO "ruling" VALUES(46,'maus',8,NULL,NULL,'boss','2030-05-03 00:01:38.000000','moderated','ended','[1,1]',NULL,'Die Spielleitung (boss) hat das Spiel abgebrochen. Alle dürfen einen neuen Spielplan posten oder mit „!neu“ einen von mir bekommen.
',2,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[]},"number":2,"author":"9db6dd77ba","movers":[],"outcome":"called_off"}');
INSERT INTO "ruling" VALUES(47,'maus',8,86,'9db6dd77ba',NULL,'2030-05-03 00:01:42.000000','started',NULL,'[1,1]',1,'Spiel 3 beginnt! Paula gibt demselben Spielplan eine neue Chance. Ein Weg ins Ziel ist da, ihr müsst ihn nur finden.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle.

Spiel 3, zum Kopieren. Die Maus wartet auf S in Reihe 1, Spalte 1:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',3,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[]},"number":3,"author":"9db6dd77ba","movers":[],"outcome":null}');
INSERT INTO "ruling" VALUES(48,'board',9,88,'cccaf64e75',NULL,'2026-12-25 07:02:18.746841','ignored',NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "ruling" VALUES(49,'board',9,89,'e5ab8e9a5d',NULL,'2026-12-25 07:02:18.746841','ignored',NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "ruling" VALUES(50,'board',9,90,'b236580a22',NULL,'2026-12-25 07:02:18.746841','started',NULL,'[1,1]',NULL,NULL,1,'{"position":{"board":{"rows":["S_________x_","__________x_","__1_2_3___x_","______4___x_","______5Z__x_"]},"danger":"around","trail":[]},"number":1,"author":"b236580a22","movers":[],"outcome":null}');
INSERT INTO "ruling" VALUES(51,'board',9,90,'b236580a22',NULL,'2026-12-25 07:02:18.746841','moved',NULL,'[1,3]',NULL,NULL,1,'{"position":{"board":{"rows":["S_________x_","__________x_","__1_2_3___x_","______4___x_","______5Z__x_"]},"danger":"around","trail":[[1,2],[1,3]]},"number":1,"author":"b236580a22","movers":[null,"b236580a22"],"outcome":null}');
INSERT INTO "ruling" VALUES(52,'board',9,91,'717b34a553',NULL,'2026-12-25 07:02:18.746841','moved',NULL,'[1,4]',NULL,NULL,1,'{"position":{"board":{"rows":["S_________x_","__________x_","__1_2_3___x_","______4___x_","______5Z__x_"]},"danger":"around","trail":[[1,2],[1,3],[1,4]]},"number":1,"author":"b236580a22","movers":[null,"b236580a22","717b34a553"],"outcome":null}');
INSERT INTO "ruling" VALUES(53,'board',9,92,'b236580a22',NULL,'2026-12-25 07:02:18.746841','moved',NULL,'[1,5]',NULL,NULL,1,'{"position":{"board":{"rows":["S_________x_","__________x_","__1_2_3___x_","______4___x_","______5Z__x_"]},"danger":"around","trail":[[1,2],[1,3],[1,4],[1,5]]},"number":1,"author":"b236580a22","movers":[null,"b236580a22","717b34a553","b236580a22"],"outcome":null}');
INSERT INTO "ruling" VALUES(54,'board',9,93,'717b34a553',NULL,'2026-12-25 07:02:18.746841','started',NULL,'[1,1]',NULL,NULL,2,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[]},"number":2,"author":"717b34a553","movers":[],"outcome":null}');
INSERT INTO "ruling" VALUES(55,'board',9,94,'cccaf64e75',NULL,'2026-12-25 07:02:18.746841','ignored',NULL,'[1,1]',NULL,NULL,2,NULL);
INSERT INTO "ruling" VALUES(56,'board',9,95,'e5ab8e9a5d',NULL,'2026-12-25 07:02:18.746841','ignored',NULL,'[1,1]',NULL,NULL,2,NULL);
INSERT INTO "ruling" VALUES(57,'board',9,96,'717b34a553',NULL,'2026-12-25 07:02:18.746841','moved',NULL,'[1,2]',NULL,NULL,2,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[[1,2]]},"number":2,"author":"717b34a553","movers":["717b34a553"],"outcome":null}');
INSERT INTO "ruling" VALUES(58,'board',9,97,'b236580a22',NULL,'2026-12-25 07:02:18.746841','moved',NULL,'[1,3]',NULL,NULL,2,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[[1,2],[1,3]]},"number":2,"author":"717b34a553","movers":["717b34a553","b236580a22"],"outcome":null}');
INSERT INTO "ruling" VALUES(59,'board',9,99,'51c15d629d',NULL,'2026-12-25 07:02:18.882583','ignored',NULL,'[1,3]',1,NULL,2,NULL);
INSERT INTO "ruling" VALUES(60,'board',9,100,'717b34a553',NULL,'2026-12-25 07:02:18.914423','refused','off_board','[1,3]',1,'Der Zug von kai zählt nicht. Von Reihe 1, Spalte 3 nach oben fiele die Maus über den Rand.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer lea.

Spiel 2 nach Zug 2, zum Kopieren. Die Maus (O) steht in Reihe 1, Spalte 3:

  01. |S|o|O|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',2,NULL);
INSERT INTO "ruling" VALUES(61,'board',9,102,'51c15d629d',NULL,'2026-12-25 07:02:18.975498','ignored',NULL,'[1,3]',1,NULL,2,NULL);
INSERT INTO "ruling" VALUES(62,'board',9,103,'b236580a22',NULL,'2026-12-25 07:02:19.014358','ignored',NULL,'[1,3]',1,NULL,2,NULL);
INSERT INTO "ruling" VALUES(63,'board',9,104,'b236580a22',NULL,'2026-12-25 07:02:19.051128','ignored',NULL,'[1,3]',1,NULL,2,NULL);
INSERT INTO "ruling" VALUES(64,'board',9,105,'717b34a553',NULL,'2026-12-25 07:02:19.089019','moved',NULL,'[1,4]',1,'Zug 3: kai zieht nach rechts auf Reihe 1, Spalte 4.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer kai.

Spiel 2 nach Zug 3, zum Kopieren. Die Maus (O) steht in Reihe 1, Spalte 4:

  01. |S|o|o|O|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',2,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[[1,2],[1,3],[1,4]]},"number":2,"author":"717b34a553","movers":["717b34a553","b236580a22","717b34a553"],"outcome":null}');
INSERT INTO "ruling" VALUES(65,'board',9,107,'b236580a22',NULL,'2026-12-25 07:02:19.156691','moved',NULL,'[1,5]',1,'Zug 4: lea zieht nach rechts auf Reihe 1, Spalte 5.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer lea.

Spiel 2 nach Zug 4, zum Kopieren. Die Maus (O) steht in Reihe 1, Spalte 5:

  01. |S|o|o|o|O|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',2,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[[1,2],[1,3],[1,4],[1,5]]},"number":2,"author":"717b34a553","movers":["717b34a553","b236580a22","717b34a553","b236580a22"],"outcome":null}');
INSERT INTO "ruling" VALUES(66,'rss',10,108,'2799980d8d',NULL,'2026-03-01 10:01:00.000000','started',NULL,'[1,1]',1,'Spiel 1 beginnt! Der Spielplan kommt von max. Ein Weg ins Ziel ist da, ihr müsst ihn nur finden.

Zug 1: max zieht nach rechts auf Reihe 1, Spalte 2.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer max.

Spiel 1 nach Zug 1, zum Kopieren. Die Maus (O) steht in Reihe 1, Spalte 2:

  01. |S|O|_|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[]},"number":1,"author":"2799980d8d","movers":[],"outcome":null}');
INSERT INTO "ruling" VALUES(67,'rss',10,108,'2799980d8d',NULL,'2026-03-01 10:01:00.000000','moved',NULL,'[1,2]',1,'Spiel 1 beginnt! Der Spielplan kommt von max. Ein Weg ins Ziel ist da, ihr müsst ihn nur finden.

Zug 1: max zieht nach rechts auf Reihe 1, Spalte 2.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer max.

Spiel 1 nach Zug 1, zum Kopieren. Die Maus (O) steht in Reihe 1, Spalte 2:

  01. |S|O|_|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[[1,2]]},"number":1,"author":"2799980d8d","movers":["2799980d8d"],"outcome":null}');
INSERT INTO "ruling" VALUES(68,'rss',10,109,'a927f9a9b5',NULL,'2026-12-25 07:02:19.357843','moved',NULL,'[1,3]',1,'Zug 2: nele zieht nach rechts auf Reihe 1, Spalte 3.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer nele.

Spiel 1 nach Zug 2, zum Kopieren. Die Maus (O) steht in Reihe 1, Spalte 3:

  01. |S|o|O|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|Z|_|_|_|x|
',1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[[1,2],[1,3]]},"number":1,"author":"2799980d8d","movers":["2799980d8d","a927f9a9b5"],"outcome":null}');
INSERT INTO "ruling" VALUES(69,'rss',10,110,'cccaf64e75',NULL,'2026-12-25 07:02:19.381322','ignored',NULL,'[1,3]',1,NULL,1,NULL);
INSERT INTO "ruling" VALUES(70,'rss',10,111,'e5ab8e9a5d',NULL,'2026-12-25 07:02:19.381322','ignored',NULL,'[1,3]',1,NULL,1,NULL);
INSERT INTO "ruling" VALUES(71,'rss',10,112,'cccaf64e75',NULL,'2026-12-25 07:02:19.381322','ignored',NULL,'[1,3]',1,NULL,1,NULL);
INSERT INTO "ruling" VALUES(72,'rss',10,113,'cccaf64e75',NULL,'2026-12-25 07:02:19.417897','ignored',NULL,'[1,3]',1,NULL,1,NULL);
INSERT INTO "ruling" VALUES(73,'rss',10,114,'e5ab8e9a5d',NULL,'2026-12-25 07:02:19.417897','ignored',NULL,'[1,3]',1,NULL,1,NULL);
INSERT INTO "ruling" VALUES(74,'rss',10,115,'cccaf64e75',NULL,'2026-12-25 07:02:19.417897','ignored',NULL,'[1,3]',1,NULL,1,NULL);
INSERT INTO "ruling" VALUES(75,'rss',10,116,'e5ab8e9a5d',NULL,'2026-12-25 07:02:19.448915','ignored',NULL,'[1,3]',1,NULL,1,NULL);
INSERT INTO "ruling" VALUES(76,'rss',10,117,'cccaf64e75',NULL,'2026-12-25 07:02:19.448915','ignored',NULL,'[1,3]',1,NULL,1,NULL);
INSERT INTO "ruling" VALUES(77,'rss',10,118,'e5ab8e9a5d',NULL,'2026-12-25 07:02:19.448915','ignored',NULL,'[1,3]',1,NULL,1,NULL);
INSERT INTO "ruling" VALUES(78,'rss',10,119,'2799980d8d',NULL,'2026-12-25 07:02:19.448915','moved',NULL,'[1,4]',NULL,NULL,1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[[1,2],[1,3],[1,4]]},"number":1,"author":"2799980d8d","movers":["2799980d8d","a927f9a9b5","2799980d8d"],"outcome":null}');
INSERT INTO "ruling" VALUES(79,'rss',10,120,'2799980d8d',NULL,'2026-12-25 07:02:19.448915','moved',NULL,'[1,5]',NULL,NULL,1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[[1,2],[1,3],[1,4],[1,5]]},"number":1,"author":"2799980d8d","movers":["2799980d8d","a927f9a9b5","2799980d8d","2799980d8d"],"outcome":null}');
INSERT INTO "ruling" VALUES(80,'rss',10,121,'a927f9a9b5',NULL,'2026-12-25 07:02:19.448915','ignored',NULL,'[1,5]',NULL,NULL,1,NULL);
INSERT INTO "ruling" VALUES(81,'quiet',11,122,'e5ab8e9a5d',NULL,'2026-03-01 10:02:00.000000','ignored',NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "ruling" VALUES(82,'maus',1,123,'5d5a23977b',NULL,'2030-05-03 00:02:18.000000','answered',NULL,'[1,2]',1,'Hier ist der aktuelle Stand.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle außer Bernd.

Spiel 2 nach Zug 1, zum Kopieren. Die Maus (O) steht in Reihe 1, Spalte 2:

  01. |S|O|_|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|_|Z|_|_|x|
',2,NULL);
INSERT INTO "ruling" VALUES(83,'maus',1,NULL,NULL,'boss','2030-05-03 00:02:20.000000','moderated','undone','[1,1]',1,'Die Spielleitung (boss) hat den letzten Zug zurückgenommen.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle.

Spiel 2, zum Kopieren. Die Maus wartet auf S in Reihe 1, Spalte 1:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|_|Z|_|_|x|
',2,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5_Z__x"]},"danger":"beside","trail":[]},"number":2,"author":"0cc77aa9ca","movers":[],"outcome":null}');
INSERT INTO "ruling" VALUES(84,'maus',1,125,'0cc77aa9ca',NULL,'2030-05-03 00:02:22.000000','refused','stale_board','[1,1]',1,'Der Zug von Anna zählt nicht. Er geht von einem Stand aus, der nicht mehr gilt. Weiter geht es mit dem Spielplan unten.

Als Nächstes: Zwischenziel 1 in Reihe 3, Spalte 3. Ziehen dürfen jetzt alle.

Spiel 2, zum Kopieren. Die Maus wartet auf S in Reihe 1, Spalte 1:

  01. |S|_|_|_|_|_|_|_|_|_|_|x|
  02. |_|_|_|_|_|_|_|_|_|_|_|x|
  03. |_|_|1|_|2|_|3|_|_|_|_|x|
  04. |_|_|_|_|_|_|4|_|_|_|_|x|
  05. |_|_|_|_|_|_|5|_|Z|_|_|x|
',2,NULL);
INSERT INTO "ruling" VALUES(85,'old',12,127,'aef660561d',NULL,'2030-05-03 00:02:26.000000','started',NULL,'[1,1]',NULL,NULL,1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[]},"number":1,"author":"aef660561d","movers":[],"outcome":null}');
INSERT INTO "ruling" VALUES(86,'old',12,127,'aef660561d',NULL,'2030-05-03 00:02:26.000000','moved',NULL,'[1,2]',NULL,NULL,1,'{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[[1,2]]},"number":1,"author":"aef660561d","movers":["aef660561d"],"outcome":null}');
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
	catching_up VARCHAR(20), 
	PRIMARY KEY (id), 
	UNIQUE (token)
);
INSERT INTO "thread" VALUES(1,'maus','6e74b78b9efd53c76422','2030-05-01 00:00:02.000000','0cc77aa9ca','2030-05-03 00:02:22.000000','Maus','["p1","p2","p3","p4","p5","p6","p7","p8","p9","p10","p11","p12","p13","p14","p15","p41"]',NULL,'{"game":{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5_Z__x"]},"danger":"beside","trail":[]},"number":2,"author":"0cc77aa9ca","movers":[],"outcome":null},"winnable":true,"route":[[1,1],[1,2],[1,3],[2,3],[3,3],[3,4],[3,5],[3,6],[3,7],[4,7],[5,7],[5,8],[5,9]],"offers":[],"changed_at":"2030-05-03T00:02:20Z","on_show":false,"past":[{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[[2,1],[3,1],[3,2],[3,3],[3,4],[3,5],[3,6],[3,7],[4,7],[5,7],[5,8]]},"number":1,"author":"0cc77aa9ca","movers":["0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca"],"outcome":"won"}],"undone":[[[1,2]],[[1,2],[1,3]]],"reminded":[[2,1,"a12871"]],"paused":false,"unclear":false,"hearsay":null}',24,'2030-05-04 00:02:20.000000',1,NULL);
INSERT INTO "thread" VALUES(2,'maus','7965c74f69752d5ce513','2030-05-03 00:00:40.000000','e9e5690a50','2030-05-03 00:00:44.000000','Liste','["p16","p18"]','games@lists.example.org','{"game":{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","_______Z__5x"]},"danger":"beside","trail":[[1,2]]},"number":1,"author":"e9e5690a50","movers":["e9e5690a50"],"outcome":null},"winnable":false,"route":null,"offers":[{"repair":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","_______Z_5_x"]},"changes":[{"mark":"5","source":[5,11],"target":[5,10]}]},"author":"e9e5690a50"}],"changed_at":"2030-05-03T00:00:40Z","on_show":true,"past":[],"undone":[],"reminded":[],"paused":true,"unclear":false,"hearsay":null}',5,NULL,0,NULL);
INSERT INTO "thread" VALUES(3,'maus','13fe836e956038c9be00','2030-05-03 00:00:50.000000','9bd684004c','2030-05-03 00:00:50.000000','Ruhe','["p20"]',NULL,'{"game":null,"winnable":null,"route":null,"offers":[],"changed_at":null,"on_show":false,"past":[],"undone":[],"reminded":[],"paused":false,"unclear":false,"hearsay":null}',1,NULL,0,NULL);
INSERT INTO "thread" VALUES(4,'maus','8c6e518ecc341b31a7da','2030-05-03 00:00:52.000000','ec0dd444ad','2030-05-03 00:00:52.000000','Hallo','["p21"]',NULL,'{"game":null,"winnable":null,"route":null,"offers":[],"changed_at":null,"on_show":false,"past":[],"undone":[],"reminded":[],"paused":false,"unclear":false,"hearsay":null}',1,NULL,0,NULL);
INSERT INTO "thread" VALUES(5,'maus','b2eb9f0040df1a6f9d54','2030-05-03 00:00:58.000000','a520245583','2030-05-03 00:01:20.000000','Sieg','["p23","p24","p25","p26","p27","p28","p29","p30","p31","p32","p33","p34"]',NULL,'{"game":{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[[2,1],[3,1],[3,2],[3,3],[3,4],[3,5],[3,6],[3,7],[4,7],[5,7],[5,8]]},"number":1,"author":"a520245583","movers":["0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca","5d5a23977b","0cc77aa9ca"],"outcome":"won"},"winnable":null,"route":null,"offers":[],"changed_at":"2030-05-03T00:01:20Z","on_show":false,"past":[],"undone":[],"reminded":[],"paused":false,"unclear":false,"hearsay":null}',13,'2030-05-06 00:01:20.000000',0,NULL);
INSERT INTO "thread" VALUES(6,'maus','b92ad206d0376528584d','2030-05-03 00:01:24.000000','289d6e9c47','2030-05-03 00:01:24.000000','Wie?','["p35"]',NULL,'{"game":null,"winnable":null,"route":null,"offers":[],"changed_at":null,"on_show":false,"past":[],"undone":[],"reminded":[],"paused":false,"unclear":false,"hearsay":null}',1,NULL,0,NULL);
INSERT INTO "thread" VALUES(7,'maus','28cd16287bffd566062c','2030-05-03 00:01:26.000000','1bbe3b0f50','2030-05-03 00:01:26.000000','Was?','["p36"]',NULL,'{"game":null,"winnable":null,"route":null,"offers":[],"changed_at":null,"on_show":false,"past":[],"undone":[],"reminded":[],"paused":false,"unclear":false,"hearsay":null}',1,NULL,0,NULL);
INSERT INTO "thread" VALUES(8,'maus','94197302e846f51fbae4','2030-05-03 00:01:30.000000','9db6dd77ba','2030-05-03 00:01:42.000000','Dreimal','["p37","p38","p39"]',NULL,'{"game":{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[]},"number":3,"author":"9db6dd77ba","movers":[],"outcome":null},"winnable":true,"route":[[1,1],[1,2],[1,3],[2,3],[3,3],[3,4],[3,5],[3,6],[3,7],[4,7],[5,7],[5,8]],"offers":[],"changed_at":"2030-05-03T00:01:42Z","on_show":false,"past":[{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[]},"number":2,"author":"9db6dd77ba","movers":[],"outcome":"called_off"},{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"beside","trail":[]},"number":1,"author":"9db6dd77ba","movers":[],"outcome":"called_off"}],"undone":[],"reminded":[],"paused":false,"unclear":false,"hearsay":null}',10,'2030-05-04 00:01:42.000000',0,NULL);
INSERT INTO "thread" VALUES(9,'board','cb9853045bdca56c9eb8','2026-12-25 07:02:18.746841','cccaf64e75','2026-12-25 07:02:19.156691','','["26"]',NULL,'{"game":{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[[1,2],[1,3],[1,4],[1,5]]},"number":2,"author":"717b34a553","movers":["717b34a553","b236580a22","717b34a553","b236580a22"],"outcome":null},"winnable":true,"route":[[1,1],[1,2],[1,3],[1,4],[1,5],[2,5],[2,4],[2,3],[3,3],[3,4],[3,5],[3,6],[3,7],[4,7],[5,7],[5,8]],"offers":[],"changed_at":"2026-12-25T07:02:19.156691Z","on_show":true,"past":[{"position":{"board":{"rows":["S_________x_","__________x_","__1_2_3___x_","______4___x_","______5Z__x_"]},"danger":"around","trail":[[1,2],[1,3],[1,4],[1,5]]},"number":1,"author":"b236580a22","movers":[null,"b236580a22","717b34a553","b236580a22"],"outcome":null}],"undone":[],"reminded":[],"paused":false,"unclear":false,"hearsay":null}',19,NULL,1,NULL);
INSERT INTO "thread" VALUES(10,'rss','c75d4e001a0ad42e4bc6','2026-03-01 10:01:00.000000','2799980d8d','2026-12-25 07:02:19.448915','Maus','["post-19"]',NULL,'{"game":{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[[1,2],[1,3],[1,4],[1,5]]},"number":1,"author":"2799980d8d","movers":["2799980d8d","a927f9a9b5","2799980d8d","2799980d8d"],"outcome":null},"winnable":null,"route":null,"offers":[],"changed_at":"2026-12-25T07:02:19.448915Z","on_show":true,"past":[],"undone":[],"reminded":[],"paused":false,"unclear":true,"hearsay":{"ruled":2,"loose":1,"unplaced":[[1,6],[2,5],[2,6]]}}',15,NULL,0,'unclear');
INSERT INTO "thread" VALUES(11,'quiet','5aafe092a8a31afeb072','2026-03-01 10:02:00.000000','e5ab8e9a5d','2026-03-01 10:02:00.000000','Maus','["post-2"]',NULL,'{"game":null,"winnable":null,"route":null,"offers":[],"changed_at":null,"on_show":false,"past":[],"undone":[],"reminded":[],"paused":false,"unclear":false,"hearsay":null}',2,NULL,0,NULL);
INSERT INTO "thread" VALUES(12,'old','435e3370273d40b183ac','2030-05-03 00:02:26.000000','aef660561d','2030-05-03 00:02:26.000000','Maus','["p42"]',NULL,'{"game":{"position":{"board":{"rows":["S__________x","___________x","__1_2_3____x","______4____x","______5Z___x"]},"danger":"around","trail":[[1,2]]},"number":1,"author":"aef660561d","movers":["aef660561d"],"outcome":null},"winnable":null,"route":null,"offers":[],"changed_at":"2030-05-03T00:02:26Z","on_show":true,"past":[],"undone":[],"reminded":[],"paused":false,"unclear":false,"hearsay":{"ruled":0,"loose":0,"unplaced":[]}}',1,NULL,0,'adopting');
CREATE INDEX ix_account_person ON account (person);
CREATE INDEX thread_behind ON thread (feed, catching_up);
CREATE INDEX thread_due ON thread (feed, due_at);
CREATE INDEX thread_news ON thread (feed, has_news);
CREATE INDEX thread_opener ON thread (opened_by, opened);
CREATE INDEX ix_member_account_id ON member (account_id);
CREATE INDEX member_inviter ON member (invited_by, since);
CREATE INDEX ix_news_thread_id ON news (thread_id);
CREATE INDEX outbox_queue ON outbox (feed, sent_at, id);
CREATE INDEX outbox_thread ON outbox (thread_id, recipient, sent_at);
CREATE INDEX post_expiry ON post (arrived) WHERE content IS NOT NULL;
CREATE INDEX post_game ON post (thread_id, game);
CREATE INDEX post_parent ON post (feed, reply_to);
CREATE INDEX ix_ruling_post_id ON ruling (post_id);
CREATE INDEX ruling_author ON ruling (account_id, at);
CREATE INDEX ruling_game ON ruling (thread_id, game_number);
COMMIT;
