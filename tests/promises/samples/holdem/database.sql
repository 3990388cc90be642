BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0006');
CREATE TABLE claims (
	"key" VARCHAR NOT NULL, 
	node VARCHAR NOT NULL, 
	PRIMARY KEY ("key"), 
	FOREIGN KEY(node) REFERENCES nodes (id) ON DELETE CASCADE
);
CREATE TABLE events (
	table_id VARCHAR NOT NULL, 
	sequence INTEGER NOT NULL, 
	format INTEGER NOT NULL, 
	stored DOUBLE NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (table_id, sequence), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "events" VALUES('mwd442k92i5f',1,1,1.79874932903812909121e+09,'{"type":"opened","game":"holdem:ante=10,hands=2","seats":[{"role":"Seat 1","kind":"user","name":"alice","owner":"alice"},{"role":"Seat 2","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798749329.0256739,"keeps_secrets":true}');
INSERT INTO "events" VALUES('mwd442k92i5f',2,1,1.79874932909386920929e+09,'{"type":"sat","at":0.011960290999923018,"request":"bob r1","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('mwd442k92i5f',3,1,1.79874932912690281864e+09,'{"type":"moved","at":0.012214653000000908,"seat":-1,"move":"deal 2 3c"}');
INSERT INTO "events" VALUES('mwd442k92i5f',4,1,1.79874932912690281864e+09,'{"type":"moved","at":0.012214653000000908,"seat":-1,"move":"deal 1 7d"}');
INSERT INTO "events" VALUES('mwd442k92i5f',5,1,1.79874932912690281864e+09,'{"type":"moved","at":0.012214653000000908,"seat":-1,"move":"deal 2 Td"}');
INSERT INTO "events" VALUES('mwd442k92i5f',6,1,1.79874932912690281864e+09,'{"type":"moved","at":0.012214653000000908,"seat":-1,"move":"deal 1 Jd"}');
INSERT INTO "events" VALUES('mwd442k92i5f',7,1,1.79874932924487614636e+09,'{"type":"moved","at":0.014951017999919713,"seat":0,"move":"call","charged":0.0027}');
INSERT INTO "events" VALUES('mwd442k92i5f',8,1,1.79874932935457873344e+09,'{"type":"moved","at":0.06319164799992905,"seat":1,"move":"raise 9990","charged":0.0482}');
INSERT INTO "events" VALUES('mwd442k92i5f',9,1,1.79874932941829276085e+09,'{"type":"moved","at":0.0953170869997848,"seat":0,"move":"fold","charged":0.0321}');
INSERT INTO "events" VALUES('mwd442k92i5f',10,1,1.79874932948672747613e+09,'{"type":"moved","at":0.09550725199960652,"seat":-1,"move":"deal 1 Jd"}');
INSERT INTO "events" VALUES('mwd442k92i5f',11,1,1.79874932948672747613e+09,'{"type":"moved","at":0.09550725199960652,"seat":-1,"move":"deal 2 Ad"}');
INSERT INTO "events" VALUES('mwd442k92i5f',12,1,1.79874932948672747613e+09,'{"type":"moved","at":0.09550725199960652,"seat":-1,"move":"deal 1 7s"}');
INSERT INTO "events" VALUES('mwd442k92i5f',13,1,1.79874932948672747613e+09,'{"type":"moved","at":0.09550725199960652,"seat":-1,"move":"deal 2 Th"}');
INSERT INTO "events" VALUES('mwd442k92i5f',14,1,1.79874932961986136437e+09,'{"type":"moved","at":0.09670700099968599,"seat":1,"move":"raise 200","charged":0.0012}');
INSERT INTO "events" VALUES('mwd442k92i5f',15,1,1.79874932967849421499e+09,'{"type":"moved","at":0.12099812899941753,"seat":0,"move":"fold","charged":0.0243}');
INSERT INTO "events" VALUES('mwd442k92i5f',16,1,1.79874932967849421499e+09,'{"type":"ended","at":0.12099812899941753,"reason":"the chips after 2 hands","utilities":[-220.0,220.0],"scores":[0.0,1.0]}');
INSERT INTO "events" VALUES('t5gsv6dae2iy',1,1,1.79874933002363324163e+09,'{"type":"opened","game":"holdem:mode=sit-and-go,players=3","seats":[{"role":"Seat 1","kind":"user","name":"alice","owner":"alice"},{"role":"Seat 2","kind":"user","name":"bob","owner":"bob","taken":false},{"role":"Seat 3","kind":"user","name":"carol","owner":"carol","taken":false}],"creator":"alice","created":1798749330.023151,"keeps_secrets":true}');
INSERT INTO "events" VALUES('t5gsv6dae2iy',2,1,1.7987493300896947384e+09,'{"type":"sat","at":0.015947885999821665,"request":"bob r93","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('t5gsv6dae2iy',3,1,1.7987493301127038002e+09,'{"type":"sat","at":0.017098932999942917,"request":"carol r94","seat":2,"name":"carol"}');
INSERT INTO "events" VALUES('t5gsv6dae2iy',4,1,1.79874933017091178898e+09,'{"type":"moved","at":0.017510410999875603,"seat":-1,"move":"deal 2 As"}');
INSERT INTO "events" VALUES('t5gsv6dae2iy',5,1,1.79874933017091178898e+09,'{"type":"moved","at":0.017510410999875603,"seat":-1,"move":"deal 3 6c"}');
INSERT INTO "events" VALUES('t5gsv6dae2iy',6,1,1.79874933017091178898e+09,'{"type":"moved","at":0.017510410999875603,"seat":-1,"move":"deal 1 Kd"}');
INSERT INTO "events" VALUES('t5gsv6dae2iy',7,1,1.79874933017091178898e+09,'{"type":"moved","at":0.017510410999875603,"seat":-1,"move":"deal 2 Ks"}');
INSERT INTO "events" VALUES('t5gsv6dae2iy',8,1,1.79874933017091178898e+09,'{"type":"moved","at":0.017510410999875603,"seat":-1,"move":"deal 3 4c"}');
INSERT INTO "events" VALUES('t5gsv6dae2iy',9,1,1.79874933017091178898e+09,'{"type":"moved","at":0.017510410999875603,"seat":-1,"move":"deal 1 3s"}');
INSERT INTO "events" VALUES('t5gsv6dae2iy',10,1,1.79874933019661808011e+09,'{"type":"moved","at":0.01989486799993756,"seat":0,"move":"raise 225","charged":0.0024}');
INSERT INTO "events" VALUES('t5gsv6dae2iy',11,1,1.79874933023550605771e+09,'{"type":"left","at":0.03708637399995496,"request":"bob r104","seat":1,"reason":"resignation","last_turn":{"seat":1,"charged":0.0172}}');
INSERT INTO "events" VALUES('t5gsv6dae2iy',12,1,1.79874933023550605771e+09,'{"type":"moved","at":0.03708637399995496,"request":"bob r104","seat":1,"move":"leave 2"}');
INSERT INTO "events" VALUES('t5gsv6dae2iy',13,1,1.79874933023550605771e+09,'{"type":"moved","at":0.03708637399995496,"request":"bob r104","seat":1,"move":"fold"}');
INSERT INTO "events" VALUES('iie79a6zxxd8',1,1,1.79874933031401324271e+09,'{"type":"opened","game":"holdem:hands=3","seats":[{"role":"Seat 1","kind":"user","name":"alice","owner":"alice"},{"role":"Seat 2","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798749330.3023162,"keeps_secrets":true}');
INSERT INTO "events" VALUES('iie79a6zxxd8',2,1,1.79874933034331917769e+09,'{"type":"sat","at":0.0016692130000137695,"request":"bob r106","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('iie79a6zxxd8',3,1,1.79874933036275458332e+09,'{"type":"moved","at":0.0019197990000066056,"seat":-1,"move":"deal 2 As"}');
INSERT INTO "events" VALUES('iie79a6zxxd8',4,1,1.79874933036275458332e+09,'{"type":"moved","at":0.0019197990000066056,"seat":-1,"move":"deal 1 8s"}');
INSERT INTO "events" VALUES('iie79a6zxxd8',5,1,1.79874933036275458332e+09,'{"type":"moved","at":0.0019197990000066056,"seat":-1,"move":"deal 2 4s"}');
INSERT INTO "events" VALUES('iie79a6zxxd8',6,1,1.79874933036275458332e+09,'{"type":"moved","at":0.0019197990000066056,"seat":-1,"move":"deal 1 7s"}');
INSERT INTO "events" VALUES('iie79a6zxxd8',7,1,1.79874933038288378718e+09,'{"type":"moved","at":0.0029233440002371935,"seat":0,"move":"fold","charged":0.001,"timed_out":true}');
INSERT INTO "events" VALUES('iie79a6zxxd8',8,1,1.79874933039885306351e+09,'{"type":"moved","at":0.0034465090000139753,"seat":-1,"move":"deal 1 5s"}');
INSERT INTO "events" VALUES('iie79a6zxxd8',9,1,1.79874933039885306351e+09,'{"type":"moved","at":0.0034465090000139753,"seat":-1,"move":"deal 2 6h"}');
INSERT INTO "events" VALUES('iie79a6zxxd8',10,1,1.79874933039885306351e+09,'{"type":"moved","at":0.0034465090000139753,"seat":-1,"move":"deal 1 4d"}');
INSERT INTO "events" VALUES('iie79a6zxxd8',11,1,1.79874933039885306351e+09,'{"type":"moved","at":0.0034465090000139753,"seat":-1,"move":"deal 2 Kh"}');
INSERT INTO "events" VALUES('27d8h3c68qxg',1,1,1.79874933054338622092e+09,'{"type":"opened","game":"holdem:hands=2","seats":[{"role":"Seat 1","kind":"random","name":"one"},{"role":"Seat 2","kind":"random","name":"two"}],"creator":"alice","created":1798749330.542728,"match":{"match":"vkesntvsfg5r","name":"alice/m","fixture":0,"seed":0,"margin":0.0,"patience":60.0,"adjudication":{"win_plies":6,"draw_plies":16,"draw_after":80},"dice_key":"709553ae0c4475d64d695e6810da39a5fbf9cf67cad3c150ba0e70c0a3d4e162"},"keeps_secrets":true}');
INSERT INTO "events" VALUES('27d8h3c68qxg',2,1,1.79874933057887840268e+09,'{"type":"moved","at":0.0005519179999282642,"seat":-1,"move":"deal 2 8d"}');
INSERT INTO "events" VALUES('27d8h3c68qxg',3,1,1.79874933057887840268e+09,'{"type":"moved","at":0.0005519179999282642,"seat":-1,"move":"deal 1 4c"}');
INSERT INTO "events" VALUES('27d8h3c68qxg',4,1,1.79874933057887840268e+09,'{"type":"moved","at":0.0005519179999282642,"seat":-1,"move":"deal 2 Kd"}');
INSERT INTO "events" VALUES('27d8h3c68qxg',5,1,1.79874933057887840268e+09,'{"type":"moved","at":0.0005519179999282642,"seat":-1,"move":"deal 1 Td"}');
INSERT INTO "events" VALUES('27d8h3c68qxg',6,1,1.79874933060739302641e+09,'{"type":"moved","at":0.000955544000134978,"seat":0,"move":"call","charged":0.0}');
INSERT INTO "events" VALUES('27d8h3c68qxg',7,1,1.79874933062197613718e+09,'{"type":"moved","at":0.0011752130001241312,"seat":1,"move":"raise 200","charged":0.0}');
INSERT INTO "events" VALUES('27d8h3c68qxg',8,1,1.79874933063813877108e+09,'{"type":"moved","at":0.0013732200002323225,"seat":0,"move":"raise 600","charged":0.0}');
INSERT INTO "events" VALUES('27d8h3c68qxg',9,1,1.79874933065420770646e+09,'{"type":"moved","at":0.0015984070000740758,"seat":1,"move":"raise 10000","charged":0.0}');
INSERT INTO "events" VALUES('27d8h3c68qxg',10,1,1.79874933066612410544e+09,'{"type":"moved","at":0.0018404410002403893,"seat":0,"move":"fold","charged":0.0}');
INSERT INTO "events" VALUES('27d8h3c68qxg',11,1,1.79874933068528413768e+09,'{"type":"moved","at":0.002500881000287336,"seat":-1,"move":"deal 1 3h"}');
INSERT INTO "events" VALUES('27d8h3c68qxg',12,1,1.79874933068528413768e+09,'{"type":"moved","at":0.002500881000287336,"seat":-1,"move":"deal 2 Td"}');
INSERT INTO "events" VALUES('27d8h3c68qxg',13,1,1.79874933068528413768e+09,'{"type":"moved","at":0.002500881000287336,"seat":-1,"move":"deal 1 7s"}');
INSERT INTO "events" VALUES('27d8h3c68qxg',14,1,1.79874933068528413768e+09,'{"type":"moved","at":0.002500881000287336,"seat":-1,"move":"deal 2 3c"}');
INSERT INTO "events" VALUES('27d8h3c68qxg',15,1,1.79874933072986268991e+09,'{"type":"moved","at":0.0053093040003204806,"seat":1,"move":"call","charged":0.0}');
INSERT INTO "events" VALUES('27d8h3c68qxg',16,1,1.79874933075048398971e+09,'{"type":"moved","at":0.005440741000484195,"seat":0,"move":"raise 300","charged":0.0}');
INSERT INTO "events" VALUES('27d8h3c68qxg',17,1,1.79874933076252508162e+09,'{"type":"moved","at":0.005565368000588933,"seat":1,"move":"call","charged":0.0}');
INSERT INTO "events" VALUES('27d8h3c68qxg',18,1,1.79874933078700089458e+09,'{"type":"moved","at":0.00559059600072942,"seat":-1,"move":"flop 8s"}');
INSERT INTO "events" VALUES('27d8h3c68qxg',19,1,1.79874933078700089458e+09,'{"type":"moved","at":0.00559059600072942,"seat":-1,"move":"flop Ah"}');
INSERT INTO "events" VALUES('27d8h3c68qxg',20,1,1.79874933078700089458e+09,'{"type":"moved","at":0.00559059600072942,"seat":-1,"move":"flop 7d"}');
INSERT INTO "events" VALUES('27d8h3c68qxg',21,1,1.79874933080046200753e+09,'{"type":"moved","at":0.005682683000713951,"seat":0,"move":"raise 100","charged":0.0}');
INSERT INTO "events" VALUES('27d8h3c68qxg',22,1,1.79874933081042528157e+09,'{"type":"moved","at":0.0058043260005433694,"seat":1,"move":"raise 500","charged":0.0}');
INSERT INTO "events" VALUES('27d8h3c68qxg',23,1,1.7987493308184494972e+09,'{"type":"moved","at":0.005897004000416928,"seat":0,"move":"raise 9700","charged":0.0}');
INSERT INTO "events" VALUES('27d8h3c68qxg',24,1,1.79874933083823323248e+09,'{"type":"moved","at":0.005978836000394949,"seat":1,"move":"call","charged":0.0}');
INSERT INTO "events" VALUES('27d8h3c68qxg',25,1,1.79874933084993195533e+09,'{"type":"moved","at":0.006666066000434512,"seat":-1,"move":"show 1 3h7s"}');
INSERT INTO "events" VALUES('27d8h3c68qxg',26,1,1.79874933084993195533e+09,'{"type":"moved","at":0.006666066000434512,"seat":-1,"move":"show 2 Td3c"}');
INSERT INTO "events" VALUES('27d8h3c68qxg',27,1,1.79874933084993195533e+09,'{"type":"moved","at":0.006666066000434512,"seat":-1,"move":"turn 9s"}');
INSERT INTO "events" VALUES('27d8h3c68qxg',28,1,1.79874933084993195533e+09,'{"type":"moved","at":0.006666066000434512,"seat":-1,"move":"river 5d"}');
INSERT INTO "events" VALUES('27d8h3c68qxg',29,1,1.79874933084993195533e+09,'{"type":"ended","at":0.006666066000434512,"reason":"the chips after 2 hands (all-ins by equity)","utilities":[6086.87,-6086.87],"scores":[1.0,0.0],"batches":[[-600.0,600.0],[6686.87,-6686.87]]}');
INSERT INTO "events" VALUES('cqkurxvqc8st',1,1,1.79874933087554574008e+09,'{"type":"opened","game":"holdem:hands=2","seats":[{"role":"Seat 1","kind":"random","name":"two"},{"role":"Seat 2","kind":"random","name":"one"}],"creator":"alice","created":1798749330.875089,"match":{"match":"vkesntvsfg5r","name":"alice/m","fixture":1,"seed":0,"margin":0.0,"patience":60.0,"adjudication":{"win_plies":6,"draw_plies":16,"draw_after":80},"dice_key":"709553ae0c4475d64d695e6810da39a5fbf9cf67cad3c150ba0e70c0a3d4e162"},"keeps_secrets":true}');
INSERT INTO "events" VALUES('cqkurxvqc8st',2,1,1.79874933089075541496e+09,'{"type":"moved","at":0.0003830640000614949,"seat":-1,"move":"deal 2 8d"}');
INSERT INTO "events" VALUES('cqkurxvqc8st',3,1,1.79874933089075541496e+09,'{"type":"moved","at":0.0003830640000614949,"seat":-1,"move":"deal 1 4c"}');
INSERT INTO "events" VALUES('cqkurxvqc8st',4,1,1.79874933089075541496e+09,'{"type":"moved","at":0.0003830640000614949,"seat":-1,"move":"deal 2 Kd"}');
INSERT INTO "events" VALUES('cqkurxvqc8st',5,1,1.79874933089075541496e+09,'{"type":"moved","at":0.0003830640000614949,"seat":-1,"move":"deal 1 Td"}');
INSERT INTO "events" VALUES('cqkurxvqc8st',6,1,1.79874933090997385981e+09,'{"type":"moved","at":0.0007001900000886963,"seat":0,"move":"call","charged":0.0}');
INSERT INTO "events" VALUES('cqkurxvqc8st',7,1,1.79874933091650462155e+09,'{"type":"moved","at":0.0008467599998311925,"seat":1,"move":"raise 10000","charged":0.0}');
INSERT INTO "events" VALUES('cqkurxvqc8st',8,1,1.79874933093415856366e+09,'{"type":"moved","at":0.0010328189998745074,"seat":0,"move":"fold","charged":0.0}');
INSERT INTO "events" VALUES('cqkurxvqc8st',9,1,1.79874933093902325629e+09,'{"type":"moved","at":0.0017446580000068934,"seat":-1,"move":"deal 1 3h"}');
INSERT INTO "events" VALUES('cqkurxvqc8st',10,1,1.79874933093902325629e+09,'{"type":"moved","at":0.0017446580000068934,"seat":-1,"move":"deal 2 Td"}');
INSERT INTO "events" VALUES('cqkurxvqc8st',11,1,1.79874933093902325629e+09,'{"type":"moved","at":0.0017446580000068934,"seat":-1,"move":"deal 1 7s"}');
INSERT INTO "events" VALUES('cqkurxvqc8st',12,1,1.79874933093902325629e+09,'{"type":"moved","at":0.0017446580000068934,"seat":-1,"move":"deal 2 3c"}');
INSERT INTO "events" VALUES('cqkurxvqc8st',13,1,1.79874933095095372202e+09,'{"type":"moved","at":0.002165118999982951,"seat":1,"move":"raise 300","charged":0.0}');
INSERT INTO "events" VALUES('cqkurxvqc8st',14,1,1.79874933095756816864e+09,'{"type":"moved","at":0.0022730009998213063,"seat":0,"move":"raise 600","charged":0.0}');
INSERT INTO "events" VALUES('cqkurxvqc8st',15,1,1.79874933096523690221e+09,'{"type":"moved","at":0.0023848180001095898,"seat":1,"move":"raise 1800","charged":0.0}');
INSERT INTO "events" VALUES('cqkurxvqc8st',16,1,1.79874933097466516498e+09,'{"type":"moved","at":0.002490246000206753,"seat":0,"move":"raise 10000","charged":0.0}');
INSERT INTO "events" VALUES('cqkurxvqc8st',17,1,1.79874933097862696644e+09,'{"type":"moved","at":0.0025846480000382144,"seat":1,"move":"fold","charged":0.0}');
INSERT INTO "events" VALUES('cqkurxvqc8st',18,1,1.79874933097862696644e+09,'{"type":"ended","at":0.0025846480000382144,"reason":"the chips after 2 hands (all-ins by equity)","utilities":[1700.0,-1700.0],"scores":[1.0,0.0],"batches":[[-100.0,100.0],[1800.0,-1800.0]]}');
CREATE TABLE links (
	hash VARCHAR NOT NULL, 
	owner VARCHAR, 
	expires DOUBLE NOT NULL, 
	uses_left INTEGER NOT NULL, 
	used_by VARCHAR, 
	resets_password BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (hash)
);
CREATE TABLE match_reports (
	match_id VARCHAR NOT NULL, 
	results INTEGER NOT NULL, 
	report TEXT, 
	reported_results INTEGER, 
	PRIMARY KEY (match_id), 
	FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "match_reports" VALUES('vkesntvsfg5r',2,'{"type":"match_report","match":"alice/m","game":"holdem:hands=2","games":2,"planned":2,"finished":true,"players":[{"name":"one","wins":1,"draws":0,"losses":1,"points":1.0,"score":0.5,"elo":0.0,"elo_error":440.9,"elo_low":-440.9,"elo_high":440.9,"los":0.5,"against":[null,1.0],"utility":2193.435,"owner":"alice","rank":1,"head_to_head":1.0,"sonneborn_berger":1.0,"bb_per_100":1096.72},{"name":"two","wins":1,"draws":0,"losses":1,"points":1.0,"score":0.5,"elo":0.0,"elo_error":440.9,"elo_low":-440.9,"elo_high":440.9,"los":0.5,"against":[1.0,null],"utility":-2193.435,"owner":"alice","rank":1,"head_to_head":1.0,"sonneborn_berger":1.0,"bb_per_100":-1096.72}],"endings":{"the chips after 2 hands":2},"forfeit_count":0}',2);
CREATE TABLE matches (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	owner VARCHAR NOT NULL, 
	created DOUBLE NOT NULL, 
	format INTEGER NOT NULL, 
	settings TEXT NOT NULL, 
	book TEXT NOT NULL, 
	dice_key VARCHAR, 
	PRIMARY KEY (id)
);
INSERT INTO "matches" VALUES('vkesntvsfg5r','alice/m','alice',1.7987493304458422661e+09,1,'{"game":"holdem:hands=2","entrants":[{"name":"one","kind":"random","level":8,"threads":1},{"name":"two","kind":"random","level":8,"threads":1}],"games":2,"format":"round-robin","rounds":1,"margin":0.0,"patience":60.0,"seed":0,"adjudication":{"win_plies":6,"draw_plies":16,"draw_after":80},"mirror_dice":true}','[]','aa60a014a0f6e3335ed5af3d558c2fb3b56d241c98ebf9fd95d016c52fcbbd04');
CREATE TABLE nodes (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	version VARCHAR NOT NULL, 
	secret VARCHAR NOT NULL, 
	joined DOUBLE NOT NULL, 
	lease_ends DOUBLE NOT NULL, 
	hears_broker BOOLEAN NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE rating_history (
	player VARCHAR NOT NULL, 
	game VARCHAR NOT NULL, 
	games INTEGER NOT NULL, 
	rated DOUBLE NOT NULL, 
	rating DOUBLE NOT NULL, 
	PRIMARY KEY (player, game, games)
);
CREATE TABLE ratings (
	game VARCHAR NOT NULL, 
	player VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	rating DOUBLE NOT NULL, 
	deviation DOUBLE NOT NULL, 
	volatility DOUBLE NOT NULL, 
	games INTEGER NOT NULL, 
	updated DOUBLE NOT NULL, 
	game_name VARCHAR, 
	PRIMARY KEY (game, player)
);
CREATE TABLE relations (
	owner VARCHAR NOT NULL, 
	other VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	PRIMARY KEY (owner, other)
);
CREATE TABLE reports (
	report VARCHAR NOT NULL, 
	created DOUBLE NOT NULL, 
	"by" VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	text TEXT NOT NULL, 
	"table" VARCHAR, 
	closed BOOLEAN DEFAULT 0 NOT NULL, 
	closed_by VARCHAR, 
	PRIMARY KEY (report)
);
CREATE TABLE reviews (
	table_id VARCHAR NOT NULL, 
	ply INTEGER NOT NULL, 
	format INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (table_id, ply), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
CREATE TABLE sanctions (
	player VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	created DOUBLE NOT NULL, 
	"by" VARCHAR NOT NULL, 
	reason TEXT NOT NULL, 
	until DOUBLE, 
	PRIMARY KEY (player, kind)
);
CREATE TABLE seats (
	table_id VARCHAR NOT NULL, 
	seat INTEGER NOT NULL, 
	name VARCHAR, 
	owner VARCHAR, 
	rating_change DOUBLE, 
	player VARCHAR, 
	game VARCHAR, 
	game_name VARCHAR, 
	visibility VARCHAR, 
	created DOUBLE, 
	PRIMARY KEY (table_id, seat), 
	FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "seats" VALUES('mwd442k92i5f',0,'alice','alice',NULL,'alice','holdem:ante=10,hands=2','holdem','public',1.79874932902567386625e+09);
INSERT INTO "seats" VALUES('mwd442k92i5f',1,'bob','bob',NULL,'bob','holdem:ante=10,hands=2','holdem','public',1.79874932902567386625e+09);
INSERT INTO "seats" VALUES('t5gsv6dae2iy',0,'alice','alice',NULL,'alice','holdem:mode=sit-and-go,players=3','holdem','public',1.79874933002315092085e+09);
INSERT INTO "seats" VALUES('t5gsv6dae2iy',1,'bob','bob',NULL,'bob','holdem:mode=sit-and-go,players=3','holdem','public',1.79874933002315092085e+09);
INSERT INTO "seats" VALUES('t5gsv6dae2iy',2,'carol','carol',NULL,'carol','holdem:mode=sit-and-go,players=3','holdem','public',1.79874933002315092085e+09);
INSERT INTO "seats" VALUES('iie79a6zxxd8',0,'alice','alice',NULL,'alice','holdem:hands=3','holdem','public',1.79874933030231618879e+09);
INSERT INTO "seats" VALUES('iie79a6zxxd8',1,'bob','bob',NULL,'bob','holdem:hands=3','holdem','public',1.79874933030231618879e+09);
INSERT INTO "seats" VALUES('27d8h3c68qxg',0,'one',NULL,NULL,NULL,'holdem:hands=2','holdem','public',1.79874933054272794722e+09);
INSERT INTO "seats" VALUES('27d8h3c68qxg',1,'two',NULL,NULL,NULL,'holdem:hands=2','holdem','public',1.79874933054272794722e+09);
INSERT INTO "seats" VALUES('cqkurxvqc8st',0,'two',NULL,NULL,NULL,'holdem:hands=2','holdem','public',1.79874933087508893014e+09);
INSERT INTO "seats" VALUES('cqkurxvqc8st',1,'one',NULL,NULL,NULL,'holdem:hands=2','holdem','public',1.79874933087508893014e+09);
CREATE TABLE storage (
	owner VARCHAR NOT NULL, 
	bytes BIGINT NOT NULL, 
	PRIMARY KEY (owner)
);
INSERT INTO "storage" VALUES('alice',14382);
CREATE TABLE tables (
	id VARCHAR NOT NULL, 
	game VARCHAR NOT NULL, 
	private BOOLEAN NOT NULL, 
	created DOUBLE NOT NULL, 
	match_id VARCHAR, 
	fixture INTEGER, 
	ended DOUBLE, 
	last_sequence INTEGER, 
	plies INTEGER, 
	aborted BOOLEAN, 
	game_name VARCHAR, 
	visibility VARCHAR, 
	claim VARCHAR, 
	PRIMARY KEY (id), 
	FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "tables" VALUES('mwd442k92i5f','holdem:ante=10,hands=2',0,1.79874932902567386625e+09,NULL,NULL,1.79874932967854404448e+09,16,13,0,'holdem','public',NULL);
INSERT INTO "tables" VALUES('t5gsv6dae2iy','holdem:mode=sit-and-go,players=3',0,1.79874933002315092085e+09,NULL,NULL,NULL,NULL,NULL,NULL,'holdem','public',NULL);
INSERT INTO "tables" VALUES('iie79a6zxxd8','holdem:hands=3',0,1.79874933030231618879e+09,NULL,NULL,NULL,NULL,NULL,NULL,'holdem','public',NULL);
INSERT INTO "tables" VALUES('27d8h3c68qxg','holdem:hands=2',0,1.79874933054272794722e+09,'vkesntvsfg5r',0,1.79874933084999656671e+09,29,27,0,'holdem','public','matches/alice');
INSERT INTO "tables" VALUES('cqkurxvqc8st','holdem:hands=2',0,1.79874933087508893014e+09,'vkesntvsfg5r',1,1.7987493309786806106e+09,18,16,0,'holdem','public','matches/alice');
CREATE TABLE tenant (
	server VARCHAR NOT NULL, 
	PRIMARY KEY (server)
);
CREATE TABLE tokens (
	hash VARCHAR NOT NULL, 
	owner VARCHAR NOT NULL, 
	label VARCHAR NOT NULL, 
	created DOUBLE NOT NULL, 
	api BOOLEAN DEFAULT 0 NOT NULL, 
	resets_password BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (hash)
);
INSERT INTO "tokens" VALUES('c1e6f3ea4ac23b0799974c6911029bb788ff59659bceaf21c1f2ca41d660bb0a','alice','',1.79874932880062484742e+09,0,0);
INSERT INTO "tokens" VALUES('f98f914caa2ea0938f8192b68c80d9c164f03b02933a7b624eced3f7a8e904c9','bob','',1.79874932894226455693e+09,0,0);
INSERT INTO "tokens" VALUES('0d54bbecba31dc9995d0df76a28cfa4a2478824e2065fbe76104ff46bf8e59e2','carol','',1.79874932995563101764e+09,0,0);
CREATE TABLE tournament_events (
	tournament_id VARCHAR NOT NULL, 
	sequence BIGINT NOT NULL, 
	format INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (tournament_id, sequence), 
	FOREIGN KEY(tournament_id) REFERENCES tournaments (id)
);
CREATE TABLE tournaments (
	id VARCHAR NOT NULL, 
	game VARCHAR NOT NULL, 
	game_name VARCHAR NOT NULL, 
	created DOUBLE NOT NULL, 
	checkpoint BIGINT NOT NULL, 
	ended DOUBLE, 
	players INTEGER NOT NULL, 
	rounds INTEGER NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE uptimes (
	began DOUBLE NOT NULL, 
	ended DOUBLE NOT NULL, 
	PRIMARY KEY (began)
);
CREATE TABLE users (
	"key" VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	token_hash VARCHAR, 
	created DOUBLE NOT NULL, 
	display_name VARCHAR, 
	display_key VARCHAR, 
	password_hash VARCHAR, 
	guest BOOLEAN DEFAULT 0 NOT NULL, 
	organiser BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY ("key"), 
	UNIQUE (token_hash)
);
INSERT INTO "users" VALUES('alice','alice','c1e6f3ea4ac23b0799974c6911029bb788ff59659bceaf21c1f2ca41d660bb0a',1.79874932879923796658e+09,NULL,NULL,NULL,0,0);
INSERT INTO "users" VALUES('bob','bob','f98f914caa2ea0938f8192b68c80d9c164f03b02933a7b624eced3f7a8e904c9',1.79874932894187045096e+09,NULL,NULL,NULL,0,0);
INSERT INTO "users" VALUES('carol','carol','0d54bbecba31dc9995d0df76a28cfa4a2478824e2065fbe76104ff46bf8e59e2',1.79874932995522737507e+09,NULL,NULL,NULL,0,0);
CREATE UNIQUE INDEX users_by_display_name ON users (display_key);
CREATE INDEX tokens_by_owner ON tokens (owner);
CREATE INDEX links_by_owner ON links (owner);
CREATE INDEX relations_by_other ON relations (other);
CREATE INDEX reports_by_created ON reports (closed, created);
CREATE INDEX ratings_by_player ON ratings (player);
CREATE INDEX ratings_by_rank ON ratings (game_name, game, rating DESC, player);
CREATE INDEX tables_by_game_name ON tables (visibility, game_name, created, id);
CREATE INDEX tables_by_ended ON tables (ended);
CREATE INDEX tables_by_created ON tables (visibility, created, id);
CREATE INDEX tables_by_match ON tables (match_id, created, id);
CREATE INDEX tables_by_game ON tables (visibility, game, created, id);
CREATE INDEX claims_by_node ON claims (node);
CREATE INDEX seats_by_game ON seats (player, visibility, game, created, table_id);
CREATE INDEX seats_by_created ON seats (player, visibility, created, table_id);
CREATE INDEX seats_by_game_name ON seats (player, visibility, game_name, created, table_id);
COMMIT;
