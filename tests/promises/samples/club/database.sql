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
INSERT INTO "events" VALUES('skz3rma2nyrj',1,1,1.79879651018360161782e+09,'{"type":"opened","game":"tictactoe","seats":[{"role":"X","kind":"user","name":"alice","owner":"alice"},{"role":"O","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798796510.1590705,"rated":true}');
INSERT INTO "events" VALUES('skz3rma2nyrj',2,1,1.79879651028263854977e+09,'{"type":"sat","at":0.05970661100218422,"request":"bob r3","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('skz3rma2nyrj',3,1,1.79879651041589713094e+09,'{"type":"moved","at":0.060592911002459005,"seat":0,"move":"b2","charged":0.0009}');
INSERT INTO "events" VALUES('skz3rma2nyrj',4,1,1.7987965106234147549e+09,'{"type":"moved","at":0.06108872900222195,"seat":1,"move":"b1","charged":0.0005}');
INSERT INTO "events" VALUES('skz3rma2nyrj',5,1,1.79879651071383047104e+09,'{"type":"moved","at":0.06163723700228729,"seat":0,"move":"a1","charged":0.0005}');
INSERT INTO "events" VALUES('skz3rma2nyrj',6,1,1.79879651089124584194e+09,'{"type":"moved","at":0.06209026500073378,"seat":1,"move":"a2","charged":0.0005}');
INSERT INTO "events" VALUES('skz3rma2nyrj',7,1,1.79879651097283887865e+09,'{"type":"moved","at":0.0625945989995671,"seat":0,"move":"c3","charged":0.0005}');
INSERT INTO "events" VALUES('skz3rma2nyrj',8,1,1.79879651097283887865e+09,'{"type":"ended","at":0.0625945989995671,"reason":"three in a row","utilities":[1.0,-1.0],"scores":[1.0,0.0]}');
INSERT INTO "events" VALUES('hktafyn62pwn',1,1,1.7987965145953176021e+09,'{"type":"opened","game":"backgammon:match=3","seats":[{"role":"White","kind":"user","name":"alice","owner":"alice"},{"role":"Black","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798796514.5855808}');
INSERT INTO "events" VALUES('hktafyn62pwn',2,1,1.7987965146437535286e+09,'{"type":"sat","at":0.001247575997695094,"request":"bob r7","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('hktafyn62pwn',3,1,1.79879651468918180462e+09,'{"type":"moved","at":0.0014579589987988584,"seat":-1,"move":"13"}');
INSERT INTO "events" VALUES('hktafyn62pwn',4,1,1.79879651471732926373e+09,'{"type":"moved","at":0.0025875949977489654,"seat":1,"move":"24/23 24/21","charged":0.0011}');
INSERT INTO "events" VALUES('hktafyn62pwn',5,1,1.79879651481090617175e+09,'{"type":"moved","at":0.02865763499357854,"seat":0,"move":"double","charged":0.0261}');
INSERT INTO "events" VALUES('hktafyn62pwn',6,1,1.79879651486736154555e+09,'{"type":"moved","at":0.05731368899796507,"seat":1,"move":"take","charged":0.0287}');
INSERT INTO "events" VALUES('hktafyn62pwn',7,1,1.79879651490535187718e+09,'{"type":"moved","at":0.057666397995490115,"seat":-1,"move":"63"}');
INSERT INTO "events" VALUES('mua5ugbikzpt',1,1,1.79879651509874224661e+09,'{"type":"opened","game":"go:komi=6.5,rules=japanese,size=5","seats":[{"role":"Black","kind":"user","name":"alice","owner":"alice"},{"role":"White","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798796515.0980067,"clock":{"base":600.0,"periods":3,"period":30.0}}');
INSERT INTO "events" VALUES('mua5ugbikzpt',2,1,1798796515.14321,'{"type":"sat","at":0.0013097129995003343,"request":"bob r15","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('mua5ugbikzpt',3,1,1.79879651518426561356e+09,'{"type":"moved","at":0.0022525879976456054,"seat":0,"move":"C3","clock":690.0}');
INSERT INTO "events" VALUES('mua5ugbikzpt',4,1,1.79879651523797893519e+09,'{"type":"moved","at":0.002918955997301964,"seat":1,"move":"A1","clock":690.0}');
INSERT INTO "events" VALUES('mua5ugbikzpt',5,1,1.7987965152793269157e+09,'{"type":"moved","at":0.0034866589994635433,"seat":0,"move":"pass","charged":0.0004,"forgiven":0.0001,"clock":689.9996}');
INSERT INTO "events" VALUES('mua5ugbikzpt',6,1,1.79879651530231833458e+09,'{"type":"moved","at":0.004048451999551617,"seat":1,"move":"pass","charged":0.0004,"forgiven":0.0002,"clock":689.9996}');
INSERT INTO "events" VALUES('mua5ugbikzpt',7,1,1.79879651557100939747e+09,'{"type":"moved","at":0.06470356800127774,"seat":0,"move":"dead A1","charged":0.0605,"forgiven":0.0001,"clock":689.9391}');
INSERT INTO "events" VALUES('3emeji3fh846',1,1,1.79879651579517149924e+09,'{"type":"opened","game":"chess:variant=960","seats":[{"role":"White","kind":"user","name":"alice","owner":"alice"},{"role":"Black","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"alice","created":1798796515.7513611,"start":"bbnrkqrn/pppppppp/8/8/8/8/PPPPPPPP/BBNRKQRN w KQkq - 0 1","is_start_drawn":true,"clock":{"base":3600.0,"delay":5.0}}');
INSERT INTO "events" VALUES('3emeji3fh846',2,1,1.79879651581449627874e+09,'{"type":"sat","at":0.0014538129980792291,"request":"bob r18","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('3emeji3fh846',3,1,1.79879651587763667109e+09,'{"type":"moved","at":0.016562976998102386,"seat":0,"move":"e2e4","clock":3605.0}');
INSERT INTO "events" VALUES('3emeji3fh846',4,1,1.79879651591198611252e+09,'{"type":"moved","at":0.017358166998747038,"seat":1,"move":"e7e5","clock":3605.0}');
INSERT INTO "events" VALUES('3emeji3fh846',5,1,1.79879651595942115782e+09,'{"type":"offered","at":0.018174404998717364,"request":"alice r19","seat":0,"kind":"adjourn"}');
INSERT INTO "events" VALUES('3emeji3fh846',6,1,1.79879651599953699109e+09,'{"type":"adjourned","at":0.01891291899664793,"request":"bob r20","clocks":[3605.0,3605.0]}');
INSERT INTO "events" VALUES('3emeji3fh846',7,1,1.79879651603146147728e+09,'{"type":"offered","at":0.019609593997302,"request":"alice r21","seat":0,"kind":"resume"}');
INSERT INTO "events" VALUES('3emeji3fh846',8,1,1.79879651606751656532e+09,'{"type":"resumed","at":0.020486566998442868,"request":"bob r22"}');
INSERT INTO "events" VALUES('q4rv98dv6wsg',1,1,1.79879652146693301204e+09,'{"type":"opened","game":"connect4","seats":[{"role":"Red","kind":"user","name":"alice","owner":"alice","taken":false},{"role":"Yellow","kind":"user","name":"carol","owner":"carol","taken":false}],"creator":"olga","created":1798796521.4346485,"clock":{"base":3600.0},"tournament":{"name":"Cup","game_number":1,"round":1}}');
INSERT INTO "events" VALUES('ci2aij7txjnf',1,1,1.79879652146698212631e+09,'{"type":"opened","game":"connect4","seats":[{"role":"Red","kind":"user","name":"dave","owner":"dave","taken":false},{"role":"Yellow","kind":"user","name":"bob","owner":"bob","taken":false}],"creator":"olga","created":1798796521.4346485,"clock":{"base":3600.0},"tournament":{"name":"Cup","game_number":2,"round":1}}');
INSERT INTO "events" VALUES('q4rv98dv6wsg',2,1,1.79879652152647066115e+09,'{"type":"sat","at":0.02639947799980291,"request":"alice r29","seat":0,"name":"alice"}');
INSERT INTO "events" VALUES('ci2aij7txjnf',2,1,1.79879652155550575254e+09,'{"type":"sat","at":0.05488867700114497,"request":"bob r30","seat":1,"name":"bob"}');
INSERT INTO "events" VALUES('q4rv98dv6wsg',3,1,1.79879652157965850829e+09,'{"type":"sat","at":0.05147702999965986,"request":"carol r31","seat":1,"name":"carol"}');
INSERT INTO "events" VALUES('ci2aij7txjnf',3,1,1.79879652165289258955e+09,'{"type":"sat","at":0.11502636600198457,"request":"dave r32","seat":0,"name":"dave"}');
INSERT INTO "events" VALUES('q4rv98dv6wsg',4,1,1.79879652169515514377e+09,'{"type":"moved","at":0.10554829600368976,"seat":0,"move":"1","clock":3600.0}');
INSERT INTO "events" VALUES('q4rv98dv6wsg',5,1,1.79879652173787307734e+09,'{"type":"moved","at":0.106107844003418,"seat":1,"move":"2","clock":3600.0}');
INSERT INTO "events" VALUES('q4rv98dv6wsg',6,1,1.79879652175571823121e+09,'{"type":"moved","at":0.10662959100227454,"seat":0,"move":"1","charged":0.0003,"forgiven":0.0002,"clock":3599.9997}');
INSERT INTO "events" VALUES('q4rv98dv6wsg',7,1,1.79879652178550648693e+09,'{"type":"moved","at":0.10715632800202002,"seat":1,"move":"2","charged":0.0004,"forgiven":0.0001,"clock":3599.9996}');
INSERT INTO "events" VALUES('q4rv98dv6wsg',8,1,1.79879652181537246706e+09,'{"type":"moved","at":0.10769567800161894,"seat":0,"move":"1","charged":0.0004,"forgiven":0.0002,"clock":3599.9993}');
INSERT INTO "events" VALUES('q4rv98dv6wsg',9,1,1.79879652184554934498e+09,'{"type":"moved","at":0.10822498000197811,"seat":1,"move":"2","charged":0.0004,"forgiven":0.0001,"clock":3599.9992}');
INSERT INTO "events" VALUES('q4rv98dv6wsg',10,1,1.79879652188322257996e+09,'{"type":"moved","at":0.1087323510000715,"seat":0,"move":"1","charged":0.0003,"forgiven":0.0002,"clock":3599.999}');
INSERT INTO "events" VALUES('q4rv98dv6wsg',11,1,1.79879652188322257996e+09,'{"type":"ended","at":0.1087323510000715,"reason":"four in a row","utilities":[1.0,-1.0],"scores":[1.0,0.0],"position":"1212121"}');
INSERT INTO "events" VALUES('ci2aij7txjnf',4,1,1.7987965219509515762e+09,'{"type":"moved","at":0.38794096200581407,"seat":0,"move":"4","clock":3600.0}');
INSERT INTO "events" VALUES('ci2aij7txjnf',5,1,1.79879652198819088939e+09,'{"type":"moved","at":0.38845740900433157,"seat":1,"move":"4","clock":3600.0}');
INSERT INTO "events" VALUES('ci2aij7txjnf',6,1,1.79879652202180051806e+09,'{"type":"clock_set","at":0.38925475100404583,"request":"olga r34","seat":0,"clock":3660.0}');
INSERT INTO "events" VALUES('fbufrdnsnvub',1,1,1.79879652241514420511e+09,'{"type":"opened","game":"connect4","seats":[{"role":"Red","kind":"ai","name":"weak","nodes":100,"elo":600,"clock":{"base":60.0,"increment":0.0,"per_move":0.0,"moves":40,"period":0.0,"delay":0.0}},{"role":"Yellow","kind":"user","name":"broken","owner":"runner","local":true}],"creator":"runner","created":1798796522.4146886,"clock":{"base":600.0,"increment":0.0,"per_move":0.0,"period":0.0,"delay":0.0},"match":{"match":"8fk4y9zg6f3j","name":"runner/odds","fixture":0,"seed":0,"margin":0.0,"patience":60.0,"adjudication":{"win_plies":6,"draw_plies":16,"draw_after":80}}}');
INSERT INTO "events" VALUES('fbufrdnsnvub',2,1,1.79879652241514420511e+09,'{"type":"ended","reason":"broken","utilities":[1.0,-1.0],"scores":[1.0,0.0],"by":[1],"detail":"it has no class","position":""}');
INSERT INTO "events" VALUES('d62r7hhj2end',1,1,1.79879652247001028063e+09,'{"type":"opened","game":"connect4","seats":[{"role":"Red","kind":"user","name":"broken","owner":"runner","local":true},{"role":"Yellow","kind":"ai","name":"weak","nodes":100,"elo":600,"clock":{"base":60.0,"increment":0.0,"per_move":0.0,"moves":40,"period":0.0,"delay":0.0}}],"creator":"runner","created":1798796522.4697819,"clock":{"base":600.0,"increment":0.0,"per_move":0.0,"period":0.0,"delay":0.0},"match":{"match":"8fk4y9zg6f3j","name":"runner/odds","fixture":1,"seed":0,"margin":0.0,"patience":60.0,"adjudication":{"win_plies":6,"draw_plies":16,"draw_after":80}}}');
INSERT INTO "events" VALUES('d62r7hhj2end',2,1,1.79879652247001028063e+09,'{"type":"ended","reason":"broken","utilities":[-1.0,1.0],"scores":[0.0,1.0],"by":[0],"detail":"it has no class","position":""}');
INSERT INTO "events" VALUES('9fiag9xhd7j6',1,1,1.79879652271557521816e+09,'{"type":"opened","game":"connect4","seats":[{"role":"Red","kind":"ai","name":"weak","nodes":100,"elo":600,"clock":{"base":60.0,"increment":0.0,"per_move":0.0,"moves":40,"period":0.0,"delay":0.0}},{"role":"Yellow","kind":"user","name":"broken","owner":"runner","local":true}],"creator":"runner","created":1798796522.715144,"clock":{"base":600.0,"increment":0.0,"per_move":0.0,"period":0.0,"delay":0.0},"match":{"match":"8fk4y9zg6f3j","name":"runner/odds","fixture":2,"seed":0,"margin":0.0,"patience":60.0,"adjudication":{"win_plies":6,"draw_plies":16,"draw_after":80}}}');
INSERT INTO "events" VALUES('9fiag9xhd7j6',2,1,1.79879652271557521816e+09,'{"type":"ended","reason":"broken","utilities":[1.0,-1.0],"scores":[1.0,0.0],"by":[1],"detail":"it has no class","position":""}');
INSERT INTO "events" VALUES('v8mbgwq8ev5s',1,1,1.79879652277219915382e+09,'{"type":"opened","game":"connect4","seats":[{"role":"Red","kind":"user","name":"broken","owner":"runner","local":true},{"role":"Yellow","kind":"ai","name":"weak","nodes":100,"elo":600,"clock":{"base":60.0,"increment":0.0,"per_move":0.0,"moves":40,"period":0.0,"delay":0.0}}],"creator":"runner","created":1798796522.7719622,"clock":{"base":600.0,"increment":0.0,"per_move":0.0,"period":0.0,"delay":0.0},"match":{"match":"8fk4y9zg6f3j","name":"runner/odds","fixture":3,"seed":0,"margin":0.0,"patience":60.0,"adjudication":{"win_plies":6,"draw_plies":16,"draw_after":80}}}');
INSERT INTO "events" VALUES('v8mbgwq8ev5s',2,1,1.79879652277219915382e+09,'{"type":"ended","reason":"broken","utilities":[-1.0,1.0],"scores":[0.0,1.0],"by":[0],"detail":"it has no class","position":""}');
CREATE TABLE links (
	hash VARCHAR NOT NULL, 
	owner VARCHAR, 
	expires DOUBLE NOT NULL, 
	uses_left INTEGER NOT NULL, 
	used_by VARCHAR, 
	resets_password BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (hash)
);
INSERT INTO "links" VALUES('a053c14ed2e4cbbe4f2499f02bac415f80b3bdce8a77b4941541cadd84be3e9c',NULL,1.79940130952026796336e+09,30,NULL,0);
INSERT INTO "links" VALUES('68eb60b760f302fcf8f99267b69ae038ff9e577115e57f3b8c127d0b93ca1b13','dave',1.79940130973913931843e+09,1,NULL,1);
CREATE TABLE match_reports (
	match_id VARCHAR NOT NULL, 
	results INTEGER NOT NULL, 
	report TEXT, 
	reported_results INTEGER, 
	PRIMARY KEY (match_id), 
	FOREIGN KEY(match_id) REFERENCES matches (id)
);
INSERT INTO "match_reports" VALUES('8fk4y9zg6f3j',4,'{"type":"match_report","match":"runner/odds","game":"connect4","games":4,"planned":4,"finished":true,"players":[{"name":"weak","wins":4,"draws":0,"losses":0,"points":4.0,"score":1.0,"elo":381.7,"elo_error":null,"elo_low":-83.0,"elo_high":null,"los":0.9521,"against":[null,4.0],"utility":1.0,"owner":"runner","rank":1,"sonneborn_berger":0.0},{"name":"broken","wins":0,"draws":0,"losses":4,"points":0.0,"score":0.0,"elo":-381.7,"elo_error":null,"elo_low":null,"elo_high":83.0,"los":0.0479,"against":[0.0,null],"utility":-1.0,"owner":"runner","rank":2,"sonneborn_berger":0.0,"forfeits":[{"reason":"broken","games":4,"detail":"it has no class"}]}],"endings":{"broken":4},"forfeit_count":4}',NULL);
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
INSERT INTO "matches" VALUES('8fk4y9zg6f3j','runner/odds','runner',1.79879652223968219751e+09,1,'{"game":"connect4","entrants":[{"name":"weak","kind":"ai","level":8,"threads":1,"nodes":100,"clock":{"base":60.0,"increment":0.0,"per_move":0.0,"moves":40,"period":0.0,"delay":0.0},"elo":600},{"name":"broken","kind":"local","level":8,"threads":1,"fault":"it has no class"}],"games":4,"format":"round-robin","rounds":1,"margin":0.0,"patience":60.0,"seed":0,"adjudication":{"win_plies":6,"draw_plies":16,"draw_after":80},"clock":{"base":600.0,"increment":0.0,"per_move":0.0,"period":0.0,"delay":0.0},"first_games":2,"ended":true}','[]',NULL);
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
INSERT INTO "rating_history" VALUES('alice','tictactoe',1,1.79879651108693361287e+09,1.66231089390067268141e+03);
INSERT INTO "rating_history" VALUES('bob','tictactoe',1,1.79879651108693361287e+09,1.33768910609932731856e+03);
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
INSERT INTO "ratings" VALUES('tictactoe','alice','alice',1.66231089390067268141e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79879651108693361287e+09,'tictactoe');
INSERT INTO "ratings" VALUES('tictactoe','bob','bob',1.33768910609932731856e+03,2.90318963712949766886e+02,5.99996736654573106783e-02,1,1.79879651108693361287e+09,'tictactoe');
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
INSERT INTO "reviews" VALUES('skz3rma2nyrj',1,1,'{"seat":0,"move":"b2","label":"b2","chances":[0.5,0.5],"loss":0,"best":{"seat":0,"moves":["b2","a1","b1","a3"],"labels":["b2","a1","b1","a3"],"evaluation":{"score":0,"depth":4},"chance":0.5},"reply":{"seat":1,"moves":["a1","b1","b3","c2","a2","a3","c1","c3"],"labels":["a1","b1","b3","c2","a2","a3","c1","c3"],"evaluation":{"score":0,"depth":9,"win_in":0},"chance":0.5},"evaluation":{"score":0,"depth":10,"win_in":0}}');
INSERT INTO "reviews" VALUES('skz3rma2nyrj',2,1,'{"seat":1,"move":"b1","label":"b1","chances":[1.0,0.0],"loss":0.5,"mark":"blunder","best":{"seat":1,"moves":["a1","b1","b3","a3","c1","c2","a2","c3"],"labels":["a1","b1","b3","a3","c1","c2","a2","c3"],"evaluation":{"score":0,"depth":9,"win_in":0},"chance":0.5},"reply":{"seat":0,"moves":["a3","c1","a1","c3","a2"],"labels":["a3","c1","a1","c3","a2"],"evaluation":{"score":29995,"depth":6,"win_in":5},"chance":1.0},"evaluation":{"score":-29995,"depth":7,"win_in":-6}}');
INSERT INTO "reviews" VALUES('skz3rma2nyrj',3,1,'{"seat":0,"move":"a1","label":"a1","chances":[1.0,0.0],"loss":0.0,"best":{"seat":0,"moves":["a3","c1","a1","c3","a2"],"labels":["a3","c1","a1","c3","a2"],"evaluation":{"score":29995,"depth":6,"win_in":5},"chance":1.0},"reply":{"seat":1,"moves":["c3","a3","c1","a2"],"labels":["c3","a3","c1","a2"],"evaluation":{"score":-29996,"depth":4,"win_in":-4},"chance":0.0},"evaluation":{"score":29996,"depth":5,"win_in":5}}');
INSERT INTO "reviews" VALUES('skz3rma2nyrj',4,1,'{"seat":1,"move":"a2","label":"a2","chances":[1.0,0.0],"loss":0.0,"best":{"seat":1,"moves":["c3","a3","c1","a2"],"labels":["c3","a3","c1","a2"],"evaluation":{"score":-29996,"depth":4,"win_in":-4},"chance":0.0},"reply":{"seat":0,"moves":["c3"],"labels":["c3"],"evaluation":{"score":29999,"depth":2,"win_in":1},"chance":1.0},"evaluation":{"score":-29999,"depth":3,"win_in":-2}}');
INSERT INTO "reviews" VALUES('skz3rma2nyrj',5,1,'{"seat":0,"move":"c3","label":"c3","chances":[1.0,0.0],"loss":0,"best":{"seat":0,"moves":["c3"],"labels":["c3"],"evaluation":{"score":29999,"depth":2,"win_in":1},"chance":1.0},"evaluation":{"score":0,"depth":1,"win_in":1}}');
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
INSERT INTO "seats" VALUES('skz3rma2nyrj',0,'alice','alice',162.3,'alice','tictactoe','tictactoe','public',1.79879651015907049177e+09);
INSERT INTO "seats" VALUES('skz3rma2nyrj',1,'bob','bob',-162.3,'bob','tictactoe','tictactoe','public',1.79879651015907049177e+09);
INSERT INTO "seats" VALUES('hktafyn62pwn',0,'alice','alice',NULL,'alice','backgammon:match=3','backgammon','public',1.79879651458558082583e+09);
INSERT INTO "seats" VALUES('hktafyn62pwn',1,'bob','bob',NULL,'bob','backgammon:match=3','backgammon','public',1.79879651458558082583e+09);
INSERT INTO "seats" VALUES('mua5ugbikzpt',0,'alice','alice',NULL,'alice','go:komi=6.5,rules=japanese,size=5','go','public',1.79879651509800672528e+09);
INSERT INTO "seats" VALUES('mua5ugbikzpt',1,'bob','bob',NULL,'bob','go:komi=6.5,rules=japanese,size=5','go','public',1.79879651509800672528e+09);
INSERT INTO "seats" VALUES('3emeji3fh846',0,'alice','alice',NULL,'alice','chess:variant=960','chess','public',1.79879651575136113167e+09);
INSERT INTO "seats" VALUES('3emeji3fh846',1,'bob','bob',NULL,'bob','chess:variant=960','chess','public',1.79879651575136113167e+09);
INSERT INTO "seats" VALUES('q4rv98dv6wsg',0,'alice','alice',NULL,'alice','connect4','connect4','public',1.79879652143464851383e+09);
INSERT INTO "seats" VALUES('q4rv98dv6wsg',1,'carol','carol',NULL,'carol','connect4','connect4','public',1.79879652143464851383e+09);
INSERT INTO "seats" VALUES('ci2aij7txjnf',0,'dave','dave',NULL,'dave','connect4','connect4','public',1.79879652143464851383e+09);
INSERT INTO "seats" VALUES('ci2aij7txjnf',1,'bob','bob',NULL,'bob','connect4','connect4','public',1.79879652143464851383e+09);
INSERT INTO "seats" VALUES('fbufrdnsnvub',0,'weak',NULL,NULL,NULL,'connect4','connect4','public',1.79879652241468858723e+09);
INSERT INTO "seats" VALUES('fbufrdnsnvub',1,'broken','runner',NULL,'runner','connect4','connect4','public',1.79879652241468858723e+09);
INSERT INTO "seats" VALUES('d62r7hhj2end',0,'broken','runner',NULL,'runner','connect4','connect4','public',1.79879652246978187554e+09);
INSERT INTO "seats" VALUES('d62r7hhj2end',1,'weak',NULL,NULL,NULL,'connect4','connect4','public',1.79879652246978187554e+09);
INSERT INTO "seats" VALUES('9fiag9xhd7j6',0,'weak',NULL,NULL,NULL,'connect4','connect4','public',1.79879652271514391898e+09);
INSERT INTO "seats" VALUES('9fiag9xhd7j6',1,'broken','runner',NULL,'runner','connect4','connect4','public',1.79879652271514391898e+09);
INSERT INTO "seats" VALUES('v8mbgwq8ev5s',0,'broken','runner',NULL,'runner','connect4','connect4','public',1.79879652277196216579e+09);
INSERT INTO "seats" VALUES('v8mbgwq8ev5s',1,'weak',NULL,NULL,NULL,'connect4','connect4','public',1.79879652277196216579e+09);
CREATE TABLE storage (
	owner VARCHAR NOT NULL, 
	bytes BIGINT NOT NULL, 
	PRIMARY KEY (owner)
);
INSERT INTO "storage" VALUES('alice',2455);
INSERT INTO "storage" VALUES('olga',3216);
INSERT INTO "storage" VALUES('runner',7919);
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
INSERT INTO "tables" VALUES('skz3rma2nyrj','tictactoe',0,1.79879651015907049177e+09,NULL,NULL,1.79879651097286939621e+09,8,5,0,'tictactoe','public',NULL);
INSERT INTO "tables" VALUES('hktafyn62pwn','backgammon:match=3',0,1.79879651458558082583e+09,NULL,NULL,NULL,NULL,NULL,NULL,'backgammon','public',NULL);
INSERT INTO "tables" VALUES('mua5ugbikzpt','go:komi=6.5,rules=japanese,size=5',0,1.79879651509800672528e+09,NULL,NULL,NULL,NULL,NULL,NULL,'go','public',NULL);
INSERT INTO "tables" VALUES('3emeji3fh846','chess:variant=960',0,1.79879651575136113167e+09,NULL,NULL,NULL,NULL,NULL,NULL,'chess','public',NULL);
INSERT INTO "tables" VALUES('q4rv98dv6wsg','connect4',0,1.79879652143464851383e+09,NULL,NULL,1.79879652188325524328e+09,11,7,0,'connect4','public','tshsy45jwxmj');
INSERT INTO "tables" VALUES('ci2aij7txjnf','connect4',0,1.79879652143464851383e+09,NULL,NULL,NULL,NULL,NULL,NULL,'connect4','public','tshsy45jwxmj');
INSERT INTO "tables" VALUES('fbufrdnsnvub','connect4',0,1.79879652241468858723e+09,'8fk4y9zg6f3j',0,1.79879652241517281534e+09,2,0,0,'connect4','public','matches/runner');
INSERT INTO "tables" VALUES('d62r7hhj2end','connect4',0,1.79879652246978187554e+09,'8fk4y9zg6f3j',1,1.79879652247003340723e+09,2,0,0,'connect4','public','matches/runner');
INSERT INTO "tables" VALUES('9fiag9xhd7j6','connect4',0,1.79879652271514391898e+09,'8fk4y9zg6f3j',2,1798796522.7156,2,0,0,'connect4','public','matches/runner');
INSERT INTO "tables" VALUES('v8mbgwq8ev5s','connect4',0,1.79879652277196216579e+09,'8fk4y9zg6f3j',3,1.79879652277222204211e+09,2,0,0,'connect4','public','matches/runner');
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
INSERT INTO "tokens" VALUES('49a596cfbab8fe1e75b82980475e75d29e334c624f7eb99e417ef765591aa3a7','olga','',1.79879650848412728312e+09,0,0);
INSERT INTO "tokens" VALUES('c1e6f3ea4ac23b0799974c6911029bb788ff59659bceaf21c1f2ca41d660bb0a','alice','',1.79879650887076163287e+09,0,0);
INSERT INTO "tokens" VALUES('f98f914caa2ea0938f8192b68c80d9c164f03b02933a7b624eced3f7a8e904c9','bob','',1.79879650900800871853e+09,0,0);
INSERT INTO "tokens" VALUES('0d54bbecba31dc9995d0df76a28cfa4a2478824e2065fbe76104ff46bf8e59e2','carol','',1.79879650922387623783e+09,0,0);
INSERT INTO "tokens" VALUES('ba959b492cab3d5674a6be87725451c842678d18c592c46eb790f7092a3478be','dave','',1.79879650946382737162e+09,0,0);
INSERT INTO "tokens" VALUES('75a74f122cd6b0cff6d9159d5e6bda2590e5871eb1e1c752672d28028db94021','runner','',1.79879652213185238845e+09,0,0);
CREATE TABLE tournament_events (
	tournament_id VARCHAR NOT NULL, 
	sequence BIGINT NOT NULL, 
	format INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (tournament_id, sequence), 
	FOREIGN KEY(tournament_id) REFERENCES tournaments (id)
);
INSERT INTO "tournament_events" VALUES('tshsy45jwxmj',1,1,'{"type":"created","at":1798796516.1021087,"by":"olga","request":"olga r23","name":"Cup","settings":{"game":"connect4","title":"Connect four","seats":["Red","Yellow"],"format":"swiss","pause":30.0,"rounds":2,"clock":{"base":3600.0},"manual":true}}');
INSERT INTO "tournament_events" VALUES('tshsy45jwxmj',2,1,'{"type":"entered","at":1798796516.536886,"request":"alice r24","name":"alice","rating":1500}');
INSERT INTO "tournament_events" VALUES('tshsy45jwxmj',3,1,'{"type":"entered","at":1798796516.6356976,"request":"bob r25","name":"bob","rating":1500}');
INSERT INTO "tournament_events" VALUES('tshsy45jwxmj',4,1,'{"type":"entered","at":1798796516.7332416,"request":"carol r26","name":"carol","rating":1500}');
INSERT INTO "tournament_events" VALUES('tshsy45jwxmj',5,1,'{"type":"entered","at":1798796516.8283134,"request":"dave r27","name":"dave","rating":1500}');
INSERT INTO "tournament_events" VALUES('tshsy45jwxmj',6,1,'{"type":"started","at":1798796516.891489,"by":"olga","request":"olga r28","rounds":3}');
INSERT INTO "tournament_events" VALUES('tshsy45jwxmj',7,1,'{"type":"paired","at":1798796521.4346485,"round":1,"pairings":[{"number":1,"players":["alice","carol"]},{"number":2,"players":["dave","bob"]}]}');
INSERT INTO "tournament_events" VALUES('tshsy45jwxmj',8,1,'{"type":"result_recorded","at":1798796521.923102,"number":1,"result":{"scores":[1.0,0.0],"reason":"four in a row","moves":3}}');
INSERT INTO "tournament_events" VALUES('tshsy45jwxmj',9,1,'{"type":"clock_extended","at":1798796522.063095,"by":"olga","request":"olga r34","number":2,"players":["dave"],"seconds":60.0}');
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
INSERT INTO "tournaments" VALUES('tshsy45jwxmj','connect4','connect4',1.79879651613465428357e+09,1,NULL,0,0);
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
INSERT INTO "users" VALUES('olga','olga','49a596cfbab8fe1e75b82980475e75d29e334c624f7eb99e417ef765591aa3a7',1.79879650848329901693e+09,NULL,NULL,NULL,0,0);
INSERT INTO "users" VALUES('alice','alice','c1e6f3ea4ac23b0799974c6911029bb788ff59659bceaf21c1f2ca41d660bb0a',1.79879650885406422618e+09,NULL,NULL,NULL,0,0);
INSERT INTO "users" VALUES('bob','bob','f98f914caa2ea0938f8192b68c80d9c164f03b02933a7b624eced3f7a8e904c9',1.79879650900781583788e+09,NULL,NULL,NULL,0,0);
INSERT INTO "users" VALUES('carol','carol','0d54bbecba31dc9995d0df76a28cfa4a2478824e2065fbe76104ff46bf8e59e2',1.7987965092236735821e+09,NULL,NULL,NULL,0,0);
INSERT INTO "users" VALUES('dave','dave','ba959b492cab3d5674a6be87725451c842678d18c592c46eb790f7092a3478be',1.79879650946361327175e+09,NULL,NULL,NULL,0,0);
INSERT INTO "users" VALUES('runner','runner','75a74f122cd6b0cff6d9159d5e6bda2590e5871eb1e1c752672d28028db94021',1.79879652213158106803e+09,NULL,NULL,NULL,0,0);
CREATE UNIQUE INDEX users_by_display_name ON users (display_key);
CREATE INDEX tokens_by_owner ON tokens (owner);
CREATE INDEX links_by_owner ON links (owner);
CREATE INDEX relations_by_other ON relations (other);
CREATE INDEX reports_by_created ON reports (closed, created);
CREATE INDEX ratings_by_player ON ratings (player);
CREATE INDEX ratings_by_rank ON ratings (game_name, game, rating DESC, player);
CREATE INDEX tables_by_created ON tables (visibility, created, id);
CREATE INDEX tables_by_ended ON tables (ended);
CREATE INDEX tables_by_match ON tables (match_id, created, id);
CREATE INDEX tables_by_game ON tables (visibility, game, created, id);
CREATE INDEX tables_by_game_name ON tables (visibility, game_name, created, id);
CREATE INDEX claims_by_node ON claims (node);
CREATE INDEX seats_by_game_name ON seats (player, visibility, game_name, created, table_id);
CREATE INDEX seats_by_game ON seats (player, visibility, game, created, table_id);
CREATE INDEX seats_by_created ON seats (player, visibility, created, table_id);
COMMIT;
